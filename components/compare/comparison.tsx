import { Columns2 } from 'lucide-react';
import { type CSSProperties, useEffect, useMemo, useRef } from 'react';
import { flushSync } from 'react-dom';
import { focusComposer } from '@/components/composer/focus-composer';
import { useMessages } from '@/components/locale';
import { DifferingArguments } from '@/components/tool-card/differing-arguments';
import { useChat, useReplies } from '@/components/use-chat';
import { comparedReplies, pick } from '@/lib/client/compare/compare-answers';
import { differingArguments, wholeCalls } from '@/lib/client/compare/differing-arguments';
import { currentThread } from '@/lib/client/conversations/state/chat-store';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { compareMessages } from '@/lib/core/i18n/messages/compare';
import { Column } from './column';
import { JumpList, messageElement } from './jump-list';

interface ComparisonProps {
  /** The version that is on the branch. */
  live: LiveReply;
  /** Whether the thread keeps to its end. */
  follow(on: boolean): void;
}

/** Versions of one answer, side by side. */
export default function Comparison({ live, follow }: ComparisonProps) {
  const t = useMessages(compareMessages);
  const messages = useChat(currentThread)?.messages;
  const replies = useMemo(() => comparedReplies(messages, live.id), [messages, live]);
  const marks = useMarks(replies);
  const hasSequel = ({ id }: LiveReply) =>
    messages?.some(({ parentId }) => parentId === id) ?? false;

  const ref = useReveal(follow);
  const goOn = (picked: LiveReply) => {
    flushSync(() => pick(picked));
    if (hasSequel(picked)) messageElement(picked)?.scrollIntoView({ block: 'nearest' });
    else follow(true);
    focusComposer();
  };

  return (
    <section
      ref={ref}
      aria-label={t.title(replies.length)}
      className="comparison"
      data-columns={replies.length}
      style={{ '--count': replies.length, '--differs': `"${t.differs}"` } as CSSProperties}
    >
      <div>
        <p className="mb-2 flex min-h-6 items-center gap-2 px-1 text-muted text-xs">
          <Columns2 className="size-3.5" />
          <span className="flex-1">{t.title(replies.length)}</span>
          {marks.size > 0 && <span className="comparison-legend">{t.legend}</span>}
        </p>
        <JumpList replies={replies} />
        <div className="comparison-columns">
          <DifferingArguments value={marks}>
            {replies.map((one) => (
              <Column
                key={one.id}
                live={one}
                all={replies}
                isCurrent={one === live && hasSequel(one)}
                canGoOn={!hasSequel(one)}
                onPick={goOn}
              />
            ))}
          </DifferingArguments>
        </div>
      </div>
    </section>
  );
}

/** Worked out again when a call's arguments become whole, and not for each token. */
function useMarks(replies: LiveReply[]) {
  const whole = useReplies(replies, (all) => all.flatMap(wholeCalls).reduce(joinId, ''));
  // biome-ignore lint/correctness/useExhaustiveDependencies: `whole` stands for what the replies hold.
  return useMemo(
    () => differingArguments(replies.map((one) => wholeCalls(one.getReply()))),
    [replies, whole],
  );
}

const joinId = (ids: string, { id }: { id: string }) => `${ids} ${id}`;

/**
 * Columns that grow side by side at the end of the thread are followed as any answer is. Otherwise
 * the end is not where they are, so the view goes to their question and stays there.
 */
function useReveal(follow: ComparisonProps['follow']) {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    const section = ref.current;
    const thread = section?.closest('.thread');
    if (!section || !thread) return;
    const tops = [...section.querySelectorAll('article')].map(({ offsetTop }) => offsetTop);
    const isLast = !section.nextElementSibling;
    const grows = section.querySelector('[aria-busy="true"]') !== null;
    if (isLast && grows && new Set(tops).size === 1) return follow(true);
    section.previousElementSibling?.scrollIntoView({ block: 'start' });
    const isAtEnd = thread.scrollHeight - thread.clientHeight - thread.scrollTop < 2;
    follow(isLast && isAtEnd && !grows);
  }, [follow]);
  return ref;
}
