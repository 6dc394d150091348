import { ArrowRight, Hand, History } from 'lucide-react';
import { useSyncExternalStore } from 'react';
import { useMessages } from '@/components/locale';
import { ReplyScope } from '@/components/markdown/reply-scope';
import { ReplyEnding } from '@/components/reply/reply-ending';
import { ReplyView } from '@/components/reply/reply-view';
import { Button } from '@/components/ui/button';
import { QuietNote } from '@/components/ui/quiet-note';
import { useReplies, useSendContext } from '@/components/use-chat';
import { modelOf } from '@/lib/client/compare/compare-answers';
import { isWhole } from '@/lib/client/compare/standings';
import { wasApproved } from '@/lib/client/conversations/sending/earlier-runs';
import { continueReply } from '@/lib/client/conversations/sending/send';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { attachMessages } from '@/lib/core/i18n/messages/attach';
import { compareMessages } from '@/lib/core/i18n/messages/compare';
import { callsOf } from '@/lib/core/reply/reply';
import { ColumnHeader, useModelName } from './column-header';
import { Differences } from './differences';
import { Scores } from './scores';

interface ColumnProps {
  live: LiveReply;
  all: LiveReply[];
  /** The conversation on screen goes on from this answer. */
  isCurrent: boolean;
  /** No question follows it yet, so it can still be retried. */
  canGoOn: boolean;
  onPick(live: LiveReply): void;
}

/** One model's answer. It draws no approval form: only the answer that is picked gets one. */
export function Column({ live, all, isCurrent, canGoOn, onPick }: ColumnProps) {
  const t = useMessages(compareMessages);
  const { unsent } = useMessages(attachMessages);
  const context = useSendContext();
  const reply = useSyncExternalStore(live.subscribe, live.getReply, live.getReply);
  const name = useModelName(live);
  const actedAt = useReplies(all, (replies) =>
    replies.findIndex((one, at) => all[at] !== live && callsOf(one).some(wasApproved)),
  );
  const actor = useModelName(all[actedAt] ?? live);

  const calls = callsOf(reply);
  const waits = calls.some(
    ({ state, question }) => state === 'approval' || (state === 'running' && question),
  );
  const asked = calls.some(({ approvalId }) => approvalId);

  return (
    <article
      aria-label={name}
      data-role="assistant"
      data-message={live.id}
      data-model={modelOf(live)}
      data-status={reply.status}
      className="comparison-column"
    >
      <ColumnHeader live={live} status={reply.status} isCurrent={isCurrent} />
      <div className="min-h-24 min-w-0 p-3">
        <ReplyScope reply={reply}>
          <ReplyView reply={reply} />
        </ReplyScope>
        <ReplyEnding
          reply={reply}
          startedAt={live.createdAt}
          onContinue={canGoOn ? () => continueReply(live, context) : undefined}
        />
        <div className="mt-2 px-1 empty:hidden">
          {live.record.unsent && <QuietNote Icon={History}>{unsent(live.record.unsent)}</QuietNote>}
          {asked && actedAt >= 0 && (
            <QuietNote Icon={History} warns>
              {t.approvedElsewhere(actor)}
            </QuietNote>
          )}
          {waits && <QuietNote Icon={Hand}>{t.notRunYet}</QuietNote>}
        </div>
      </div>
      <div className="grid grid-cols-1 gap-3 border-t p-3">
        <div className="empty:hidden">
          <Differences calls={calls} />
        </div>
        <Scores live={live} all={all} />
        <Button
          variant={isWhole(reply) || reply.status === 'streaming' ? 'outline' : 'ghost'}
          onClick={() => onPick(live)}
          className="comparison-pick"
        >
          {isCurrent ? t.keep : waits ? t.pickToDecide : t.pick}
          {!isCurrent && <ArrowRight />}
        </Button>
      </div>
    </article>
  );
}
