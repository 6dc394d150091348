import { useDeferredValue, useEffect, useMemo, useState } from 'react';
import { useMessages } from '@/components/locale';
import { useChat } from '@/components/use-chat';
import { prepareSearch, type SearchHit } from '@/lib/client/conversations/history/search';
import { historyMessages } from '@/lib/core/i18n/messages/history';
import { ConversationLink } from './conversation-link';

type Search = (query: string) => SearchHit[];

export default function SearchResults({
  query,
  onOpen,
}: {
  query: string;
  onOpen(id: string): void;
}) {
  const t = useMessages(historyMessages);
  const [search, setSearch] = useState<Search>();
  const list = useChat((state) => state.list);
  const words = useDeferredValue(query.trim());

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new list means that the history changed.
  useEffect(() => {
    let wanted = true;
    void prepareSearch()
      .catch((): Search => () => [])
      .then((ready) => wanted && setSearch(() => ready));
    return () => {
      wanted = false;
    };
  }, [list]);

  const hits = useMemo(() => (words ? search?.(words) : []), [search, words]);
  if (!query.trim()) return null;
  return (
    <>
      <p role="status" className="px-2.5 pt-4 pb-1 font-medium text-muted text-xs">
        {!hits || !words ? t.searching : hits.length > 0 ? t.matches(hits.length) : t.noMatches}
      </p>
      <ul>
        {hits?.map(({ conversation, excerpt }) => (
          <li key={conversation.id}>
            <ConversationLink
              to={conversation.id}
              onOpen={onOpen}
              className="block rounded-lg px-2.5 py-1.5 text-sm -outline-offset-2 *:block *:truncate hover:bg-fill"
            >
              <span>{conversation.title}</span>
              {excerpt && (
                <span className="text-muted text-xs leading-5">
                  {excerpt.before}
                  <mark className="rounded-sm bg-accent/20 text-ink">{excerpt.match}</mark>
                  {excerpt.after}
                </span>
              )}
            </ConversationLink>
          </li>
        ))}
      </ul>
    </>
  );
}
