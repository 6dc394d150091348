import { useMemo } from 'react';
import { useStore } from 'zustand';
import { Composer } from '@/components/composer/composer';
import { useLocale, useMessages } from '@/components/locale';
import { Announcer } from '@/components/reply/announcer';
import { useBranch, useChat, useReply } from '@/components/use-chat';
import { storageStatus } from '@/lib/client/storage/storage-status';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { EmptyChat } from './empty-chat';
import { MessageList } from './message-list';
import { Warning } from './warning';

export function ConversationView({ startsNew }: { startsNew: boolean }) {
  const t = useMessages(chatMessages);
  const locale = useLocale();
  const currentId = useChat((state) => state.currentId);
  const { thread, branch, lastReply } = useBranch();
  const missing = useChat(({ threads }) => Boolean(currentId && threads.get(currentId) === null));
  const { failed, obstacle } = useStore(storageStatus);

  const busy = useReply(lastReply, ({ status }) => status === 'streaming') ?? false;
  // A turn that runs on another branch than the one shown can still be stopped.
  const running = useMemo(
    () =>
      thread?.messages
        .filter((message) => message.role === 'assistant')
        .find((reply) => reply.getReply().status === 'streaming'),
    [thread],
  );
  const busyElsewhere = useReply(running, ({ status }) => status === 'streaming') ?? false;
  const isNew = currentId === undefined ? startsNew : currentId === null || missing;

  const warnings = [
    missing && !obstacle && t.notFound,
    obstacle ? `${obstacle.message[locale]} ${obstacle.next[locale]}` : failed && t.notSaving,
    thread?.damaged && t.damaged(thread.damaged),
  ].filter((warning) => typeof warning === 'string');

  return (
    <main className="flex min-h-0 flex-1 flex-col">
      {isNew ? (
        <EmptyChat />
      ) : (
        <MessageList key={currentId} branch={branch} lastReply={lastReply} busy={busy} />
      )}
      <div className="reading-column pb-[max(0.5rem,env(safe-area-inset-bottom))]">
        {warnings.map((warning) => (
          <Warning key={warning}>{warning}</Warning>
        ))}
        <Composer
          conversationId={currentId}
          busy={busy || busyElsewhere}
          ready={isNew || thread !== undefined}
        />
      </div>
      <Announcer reply={lastReply} />
    </main>
  );
}
