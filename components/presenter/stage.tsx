import { memo, useLayoutEffect } from 'react';
import { useMessages } from '@/components/locale';
import { QuestionBubble } from '@/components/reply/question-bubble';
import { ReplyBody } from '@/components/reply/reply-body';
import { ReplyFacts } from '@/components/reply/reply-facts';
import { ReplyView } from '@/components/reply/reply-view';
import { Badge } from '@/components/ui/badge';
import { useFollow } from '@/components/ui/use-follow';
import type { Message } from '@/lib/client/conversations/state/thread';
import type { Recording } from '@/lib/client/replay/recording';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { questionText } from '@/lib/client/storage/records';
import { presenterMessages } from '@/lib/core/i18n/messages/presenter';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { useSlowMotion } from './use-slow-motion';

interface StageProps {
  messages: Message[];
  slow: boolean;
  /** The recordings that were played in place of failed replies, by those replies' ids. */
  standIns: Map<string, Recording>;
}

/** The conversation, without the controls that a room doesn't need to see. */
export function Stage({ messages, slow, standIns }: StageProps) {
  const { scrollerRef, contentRef, follow } = useFollow();
  useLayoutEffect(() => {
    if (messages.length > 0) follow();
  }, [messages.length, follow]);

  const draw = (message: Message) => {
    if (message.role === 'user') return <QuestionBubble text={questionText(message)} />;
    const isLast = message === messages.at(-1);
    const standIn = isLast ? undefined : standIns.get(message.id);
    return standIn ? (
      <StandIn recording={standIn} />
    ) : (
      <StagedReply live={message} {...{ isLast, slow }} />
    );
  };

  return (
    <div className="relative min-h-0 flex-1">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div ref={scrollerRef} tabIndex={0} className="thread -outline-offset-2">
        <div ref={contentRef} className="pb-2">
          {messages.map((message) => (
            <div key={message.id} className="message reading-column py-2">
              {draw(message)}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

interface StagedReplyProps {
  live: LiveReply;
  isLast: boolean;
  slow: boolean;
}

const StagedReply = memo(function StagedReply({ live, isLast, slow }: StagedReplyProps) {
  const reply = useSlowMotion(live, slow && isLast);
  return (
    <div data-role="assistant" data-status={reply.status}>
      <ReplyBody live={live} reply={reply} isLast={isLast} />
      <div className="-ml-2 flex min-h-8 items-center">
        {reply.status !== 'streaming' && <ReplyFacts reply={reply} />}
      </div>
    </div>
  );
});

const StandIn = memo(function StandIn({ recording }: { recording: Recording }) {
  const t = useMessages(presenterMessages);
  return (
    <div className="space-y-2">
      <Badge tone="accent">{t.standIn}</Badge>
      <ReplyView reply={foldEvents(recording.turns.flatMap(({ events }) => events))} />
    </div>
  );
});
