import { History } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';
import { useMessages } from '@/components/locale';
import { ReplyScope } from '@/components/markdown/reply-scope';
import { QuestionBubble } from '@/components/reply/question-bubble';
import { ReplyEnding } from '@/components/reply/reply-ending';
import { ReplyFacts } from '@/components/reply/reply-facts';
import { ReplyView } from '@/components/reply/reply-view';
import { Badge } from '@/components/ui/badge';
import { useFollow } from '@/components/ui/use-follow';
import type { Recording } from '@/lib/client/replay/recording';
import { type ShownTurn, Timeline } from '@/lib/client/replay/timeline';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { replayMessages } from '@/lib/core/i18n/messages/replay';
import { PlayerControls } from './player-controls';
import { usePlayback } from './use-playback';

interface PlayerProps {
  recording: Recording;
  notice?: ReactNode;
  actions?: ReactNode;
}

/** Draws a recording with the chat's own components. Nothing here can reach a model or a tool. */
export function Player({ recording, notice, actions }: PlayerProps) {
  const t = useMessages(replayMessages);
  const { conversation, demoBadge } = useMessages(chatMessages);
  const timeline = useMemo(() => new Timeline(recording.turns), [recording]);
  const playback = usePlayback(timeline);
  const turns = useMemo(() => timeline.turnsAt(playback.position), [timeline, playback.position]);
  const { scrollerRef, contentRef } = useFollow();

  return (
    <div data-replay className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex h-13 shrink-0 items-center gap-2.5 pr-2.5 pl-4">
        <Badge tone="accent">
          <History />
          {t.label}
        </Badge>
        {turns.some(({ reply }) => reply.demo) && <Badge tone="warn">{demoBadge}</Badge>}
        <div className="min-w-0 flex-1">
          <h1 className="truncate font-medium text-sm max-sm:sr-only">{recording.title}</h1>
        </div>
        {actions}
      </div>
      {notice}
      <div className="relative min-h-0 flex-1">
        <section
          ref={scrollerRef}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
          tabIndex={0}
          aria-label={conversation}
          className="thread -outline-offset-2"
        >
          <div ref={contentRef} className="py-3">
            {turns.map(({ key, ...turn }) => (
              <PlayedTurn key={key} {...turn} />
            ))}
          </div>
        </section>
      </div>
      <PlayerControls playback={playback} />
    </div>
  );
}

const PlayedTurn = memo(function PlayedTurn({ question, reply }: Omit<ShownTurn, 'key'>) {
  return (
    <div className="message reading-column pt-3">
      <QuestionBubble text={question} />
      <div data-role="assistant" data-status={reply.status} className="mt-6">
        <ReplyScope reply={reply}>
          <ReplyView reply={reply} />
        </ReplyScope>
        <ReplyEnding reply={reply} />
        <div className="-ml-2 flex min-h-10 items-center">
          {reply.status !== 'streaming' && <ReplyFacts reply={reply} />}
        </div>
      </div>
    </div>
  );
});
