import { CirclePause, Play, RotateCw } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import type { Reply } from '@/lib/core/reply/reply';

interface ReplyEndingProps {
  reply: Reply;
  /** When the reply began. A replay has no such time. */
  startedAt?: number;
  onContinue?(): void;
}

/** Says why a reply is unfinished, and offers to go on where that is possible. */
export function ReplyEnding({ reply, startedAt, onContinue }: ReplyEndingProps) {
  const t = useMessages(chatMessages);
  const { status, problem } = reply;
  if (status === 'streaming' || status === 'done' || status === 'waiting') return null;

  const button = onContinue && (
    <Button onClick={onContinue}>
      {status === 'cut-off' ? <Play /> : <RotateCw />}
      {status === 'cut-off' ? t.continue : t.retry}
    </Button>
  );
  const margin = reply.parts.length > 0 ? 'mt-4' : '';
  if (problem) {
    const wait = problem.retryAfterSeconds;
    const retryAt = startedAt && wait && startedAt + reply.at + wait * 1000;
    return (
      <ProblemNote
        role="alert"
        problem={{ ...problem, retryAt }}
        className={`${margin} rounded-xl border border-bad/25 bg-bad/4 p-3.5`}
      >
        {button}
      </ProblemNote>
    );
  }
  return (
    <div
      className={`${margin} flex min-h-12 items-center gap-2.5 rounded-xl border border-dashed py-1.5 pr-2 pl-3.5 text-muted text-sm`}
    >
      <CirclePause className="size-4 shrink-0" />
      <p className="flex-1">{reply.isUnfinished ? t.unfinished : t.statuses[status]}</p>
      {button}
    </div>
  );
}
