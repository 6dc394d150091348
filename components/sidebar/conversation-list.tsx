import { useMemo } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { useNow } from '@/components/ui/use-now';
import { useChat, useDeployment } from '@/components/use-chat';
import { groupByDate } from '@/lib/client/conversations/history/group-by-date';
import { loadList } from '@/lib/client/conversations/history/load-thread';
import { LIST_PAGE } from '@/lib/client/conversations/state/chat-store';
import { historyMessages } from '@/lib/core/i18n/messages/history';
import { ConversationItem } from './conversation-item';

export function ConversationList({ onOpen }: { onOpen(id: string): void }) {
  const t = useMessages(historyMessages);
  const empty = useDeployment().syncsHistory ? t.emptySynced : t.empty;
  const list = useChat((state) => state.list);
  const listLimit = useChat((state) => state.listLimit);
  const threads = useChat((state) => state.threads);

  const now = useNow((now) => new Date(now).setHours(24, 0, 0, 0));

  // Open conversations are listed even when storage has failed them.
  const groups = useMemo(() => {
    const all = new Map(list?.map((conversation) => [conversation.id, conversation]));
    for (const [id, thread] of threads) if (thread) all.set(id, thread.conversation);
    return groupByDate([...all.values()], new Date(now));
  }, [list, threads, now]);

  if (!list) return null;
  if (groups.length === 0)
    return <p className="px-2.5 py-4 text-muted text-xs leading-5">{empty}</p>;
  return (
    <>
      {groups.map(([group, conversations]) => (
        <section key={group}>
          <h2 className="px-2.5 pt-4 pb-1 font-medium text-muted text-xs">{t.groups[group]}</h2>
          <ul>
            {conversations.map((conversation) => (
              <ConversationItem key={conversation.id} conversation={conversation} onOpen={onOpen} />
            ))}
          </ul>
        </section>
      ))}
      {list.length >= listLimit && (
        <Button
          variant="ghost"
          className="mt-1 w-full"
          onClick={() => loadList(listLimit + 5 * LIST_PAGE)}
        >
          {t.showMore}
        </Button>
      )}
    </>
  );
}
