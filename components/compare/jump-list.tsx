import { ArrowDown } from 'lucide-react';
import { useReply } from '@/components/use-chat';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { Status, useModelName } from './column-header';

export const messageElement = ({ id }: LiveReply) =>
  document.querySelector(`[data-message="${CSS.escape(id)}"]`);

/** Stacked columns are out of each other's sight, so this says how each is doing and leads to it. */
export function JumpList({ replies }: { replies: LiveReply[] }) {
  return (
    <div className="comparison-jumps">
      {replies.map((live) => (
        <Jump key={live.id} live={live} />
      ))}
    </div>
  );
}

function Jump({ live }: { live: LiveReply }) {
  const name = useModelName(live);
  const status = useReply(live, (reply) => reply.status) ?? 'streaming';
  return (
    <button
      type="button"
      onClick={() => messageElement(live)?.scrollIntoView()}
      className="flex h-11 w-full items-center gap-2 pr-3 pl-4 text-sm -outline-offset-2"
    >
      <span className="truncate">{name}</span>
      <Status status={status} />
      <ArrowDown className="size-3.5 shrink-0 text-muted" />
    </button>
  );
}
