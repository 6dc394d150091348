import { ClipboardCheck, FileChartColumn, RefreshCw, ScanSearch } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useMessages } from '@/components/locale';
import { Button, IconButton } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { OnDemand } from '@/components/ui/on-demand';
import { useSendContext } from '@/components/use-chat';
import { saidUpTo } from '@/lib/client/conversations/history/reveal';
import { regenerate } from '@/lib/client/conversations/sending/send';
import { messagesUpTo } from '@/lib/client/conversations/state/branches';
import { chatStore, getThread } from '@/lib/client/conversations/state/chat-store';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { questionText } from '@/lib/client/storage/records';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { hasResults, type Reply, textOf } from '@/lib/core/reply/reply';

const SaveTestDialog = lazy(() => import('@/components/save-test/save-test-dialog'));
const SaveReportDialog = lazy(() => import('@/components/report/save-report-dialog'));
const RerunButton = lazy(() => import('@/components/compare/rerun-button'));
const FeedbackButton = lazy(() => import('@/components/feedback/feedback-button'));

function questionsBefore({ id, record }: LiveReply): string[] {
  const messages = messagesUpTo(getThread(record.conversationId)?.messages ?? [], id);
  return messages.flatMap((message) => (message.role === 'user' ? questionText(message) : []));
}

interface ReplyActionsProps {
  live: LiveReply;
  reply: Reply;
}

/** What only an answer of the model's offers. */
function ModelActions({ live, reply, onSaveTest }: ReplyActionsProps & { onSaveTest(): void }) {
  const t = useMessages(chatMessages);
  const context = useSendContext();
  return (
    <>
      {reply.parts.some(({ kind }) => kind === 'text') && (
        <CopyButton getText={() => textOf(reply)} />
      )}
      <IconButton label={t.regenerate} onClick={() => regenerate(live, context)}>
        <RefreshCw />
      </IconButton>
      {context.deployment.inspector && (
        <IconButton label={t.inspect} onClick={() => chatStore.setState({ inspectedId: live.id })}>
          <ScanSearch />
        </IconButton>
      )}
      {(reply.status === 'done' || reply.status === 'waiting') && (
        <IconButton label={t.saveTest} onClick={onSaveTest}>
          <ClipboardCheck />
        </IconButton>
      )}
      <ErrorBoundary fallback={null}>
        <Suspense>
          {context.deployment.models.length > 1 && <RerunButton live={live} />}
          {context.deployment.feedback && (
            <FeedbackButton
              reply={reply}
              draftName={`${live.record.conversationId}:${live.id}:feedback`}
              getQuestions={() => questionsBefore(live)}
            />
          )}
        </Suspense>
      </ErrorBoundary>
    </>
  );
}

export function ReplyActions({ live, reply }: ReplyActionsProps) {
  const t = useMessages(chatMessages);
  const [saving, setSaving] = useState<'test' | 'report'>();
  const close = () => setSaving(undefined);
  const mayReport =
    reply.status === 'done' &&
    saidUpTo(live.record.conversationId, live.id).some(
      (said) => 'reply' in said && hasResults(said.reply),
    );

  return (
    <>
      {!reply.isOwn && <ModelActions {...{ live, reply }} onSaveTest={() => setSaving('test')} />}
      {mayReport && (
        <Button variant="ghost" className="px-2! text-xs!" onClick={() => setSaving('report')}>
          <FileChartColumn />
          {t.saveReport}
        </Button>
      )}
      {saving && (
        <OnDemand onClose={close}>
          {saving === 'test' && <SaveTestDialog live={live} reply={reply} onClose={close} />}
          {saving === 'report' && <SaveReportDialog live={live} onClose={close} />}
        </OnDemand>
      )}
    </>
  );
}
