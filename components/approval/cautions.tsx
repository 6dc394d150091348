import { ShieldAlert } from 'lucide-react';
import { useLocale } from '@/components/locale';
import { useChat } from '@/components/use-chat';
import { earlierRuns } from '@/lib/client/conversations/sending/earlier-runs';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { type CallPart, callsOf, isInDoubt } from '@/lib/core/reply/reply';
import { EarlierRuns } from './earlier-runs';

const toolOf = ({ batch, name }: CallPart) => batch?.tool.name ?? name;

/** What to know before approving: why it asks, and that its tool has run before on another branch, or may have. */
export function Cautions({ live, call }: { live: LiveReply; call: CallPart }) {
  const locale = useLocale();
  const thread = useChat(({ threads }) => threads.get(live.record.conversationId));
  const inDoubt = thread?.messages.flatMap((one) =>
    one.role === 'assistant' ? callsOf(one.getReply()).filter(isInDoubt) : [],
  );
  const runs = [
    ...new Set([...(thread ? earlierRuns(thread, live.id) : []), ...(inDoubt ?? [])]),
  ].filter((run) => toolOf(run) === toolOf(call));
  const { message, detail } = call.caution ?? {};
  return (
    <>
      {message && (
        <div
          role="note"
          data-caution
          className="flex gap-2.5 border-b bg-warn/12 px-4 py-3 text-sm leading-6"
        >
          <ShieldAlert className="mt-1 size-4 shrink-0 text-warn" />
          <div className="wrap-anywhere min-w-0 flex-1">
            <p className="font-medium">{message[locale]}</p>
            {detail && (
              <p className="mt-2 whitespace-pre-wrap rounded-lg border bg-surface px-3 py-2 font-mono text-xs leading-5">
                {detail}
              </p>
            )}
          </div>
        </div>
      )}
      {runs.length > 0 && <EarlierRuns runs={runs} />}
    </>
  );
}
