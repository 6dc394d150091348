import { lazy, useMemo } from 'react';
import { useStore } from 'zustand';
import { Composer } from '@/components/composer/composer';
import { useLocale, useMessages } from '@/components/locale';
import { Announcer } from '@/components/reply/announcer';
import { OnDemand } from '@/components/ui/on-demand';
import { useBranch, useChat, useDeployment, useReplies, useReply } from '@/components/use-chat';
import { navigate } from '@/lib/client/conversations/history/navigation';
import { openComparison } from '@/lib/client/conversations/state/comparisons';
import { storageStatus } from '@/lib/client/storage/storage-status';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import type { Reply } from '@/lib/core/reply/reply';
import { EmptyChat } from './empty-chat';
import { MessageList } from './message-list';
import { Warning } from './warning';

const ReportPage = lazy(() => import('@/components/report/report-page'));

const isStreaming = ({ status }: Reply) => status === 'streaming';

export function ConversationView({ startsNew }: { startsNew: boolean }) {
  const t = useMessages(chatMessages);
  const locale = useLocale();
  const { models } = useDeployment();
  const currentId = useChat((state) => state.currentId);
  const { thread, branch, lastReply } = useBranch();
  const missing = useChat(({ threads }) => Boolean(currentId && threads.get(currentId) === null));
  const { failed, overdue, obstacle } = useStore(storageStatus);

  const busy = useReply(lastReply, isStreaming) ?? false;
  // A turn that runs on another branch than the one shown can still be stopped.
  const busyIds = useChat((state) => state.busyIds);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a Retry changes `busyIds`, and not the thread.
  const running = useMemo(
    () =>
      (thread?.messages ?? [])
        .filter((message) => message.role === 'assistant')
        .filter((reply) => isStreaming(reply.getReply())),
    [thread, busyIds],
  );
  const busyElsewhere = useReplies(running, (replies) => replies.some(isStreaming));
  const comparedId = useChat(openComparison);
  const isNew = currentId === undefined ? startsNew : currentId === null || missing;

  const warnings = [
    missing && !obstacle && t.notFound,
    obstacle
      ? `${obstacle.message[locale]} ${obstacle.next[locale]}`
      : (failed || overdue > 0) && t.notSaving,
    thread?.damaged && t.damaged(thread.damaged),
  ].filter((warning) => typeof warning === 'string');

  if (thread?.conversation.kind?.report) {
    return (
      <main className="flex min-h-0 flex-1 flex-col">
        <div className="reading-column">
          {warnings.map((warning) => (
            <Warning key={warning}>{warning}</Warning>
          ))}
        </div>
        <OnDemand onClose={() => navigate(null)}>
          <ReportPage thread={thread} />
        </OnDemand>
      </main>
    );
  }
  return (
    <main className="flex min-h-0 flex-1 flex-col">
      {isNew ? (
        <EmptyChat />
      ) : (
        <MessageList
          key={currentId}
          branch={branch}
          lastReply={lastReply}
          busy={busy}
          comparedId={comparedId}
        />
      )}
      <div className="reading-column pb-[max(0.5rem,env(safe-area-inset-bottom))] print:hidden">
        {warnings.map((warning) => (
          <Warning key={warning}>{warning}</Warning>
        ))}
        <Composer
          conversationId={currentId}
          busy={busy || busyElsewhere}
          canCompare={models.length > 1}
          mustPick={lastReply?.id === comparedId}
          ready={isNew || thread !== undefined}
        />
      </div>
      <Announcer reply={lastReply} />
    </main>
  );
}
