import { ClipboardCheck, RefreshCw, ScanSearch } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { OnDemand } from '@/components/ui/on-demand';
import { useSendContext } from '@/components/use-chat';
import { regenerate } from '@/lib/client/conversations/sending/send';
import { messagesUpTo } from '@/lib/client/conversations/state/branches';
import { chatStore, getThread } from '@/lib/client/conversations/state/chat-store';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { questionText } from '@/lib/client/storage/records';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { type Reply, textOf } from '@/lib/core/reply/reply';

const SaveTestDialog = lazy(() => import('@/components/save-test/save-test-dialog'));
const RerunButton = lazy(() => import('@/components/compare/rerun-button'));
const FeedbackButton = lazy(() => import('@/components/feedback/feedback-button'));

function questionsBefore({ id, record }: LiveReply): string[] {
  const messages = messagesUpTo(getThread(record.conversationId)?.messages ?? [], id);
  return messages.flatMap((message) => (message.role === 'user' ? questionText(message) : []));
}

export function ReplyActions({ live, reply }: { live: LiveReply; reply: Reply }) {
  const t = useMessages(chatMessages);
  const context = useSendContext();
  const [saving, setSaving] = useState(false);
  const close = () => setSaving(false);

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
        <IconButton label={t.saveTest} onClick={() => setSaving(true)}>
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
      {saving && (
        <OnDemand onClose={close}>
          <SaveTestDialog live={live} reply={reply} onClose={close} />
        </OnDemand>
      )}
    </>
  );
}
