import { useEffect, useMemo, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { useChat } from '@/components/use-chat';
import { openHit, prepareSearch, type Search } from '@/lib/client/conversations/history/search';
import { historyMessages } from '@/lib/core/i18n/messages/history';
import { ConversationLink } from './conversation-link';

const PAGE = 50;

/** The search as far as the history has been read. */
function useSearch() {
  const [state, setState] = useState<{ search?: Search; whole: boolean }>();
  const list = useChat((state) => state.list);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new list means that the history changed.
  useEffect(() => {
    let wanted = true;
    void prepareSearch((search) => setState((known) => known ?? { search, whole: false }))
      .catch(() => undefined)
      .then((search) => wanted && setState({ search, whole: true }));
    return () => {
      wanted = false;
    };
  }, [list]);
  return state ?? { whole: false };
}

export function SearchResults({ query, onOpen }: { query: string; onOpen?(): void }) {
  const t = useMessages(historyMessages);
  const { search, whole } = useSearch();
  const words = query.trim();
  const hits = useMemo(() => (words && search?.(words)) || [], [search, words]);
  const [more, setMore] = useState({ words, limit: PAGE });
  const limit = more.words === words ? more.limit : PAGE;

  if (!words) return null;
  const count = hits.length > 0 ? t.matches(hits.length) : t.noMatches;
  return (
    <>
      <p role="status" className="px-2.5 pt-4 pb-1 font-medium text-muted text-xs">
        {!whole ? t.searching : search ? count : t.cannotSearch}
      </p>
      <ul>
        {hits.slice(0, limit).map(({ conversation, excerpt }) => (
          <li key={conversation.id}>
            <ConversationLink
              to={conversation.id}
              onOpen={() => {
                void openHit({ conversation, excerpt });
                onOpen?.();
              }}
              className="block rounded-lg px-2.5 py-1.5 text-sm -outline-offset-2 *:block *:truncate hover:bg-fill pointer-coarse:min-h-11"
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
      {hits.length > limit && (
        <Button
          variant="ghost"
          className="mt-1 w-full"
          onClick={() => setMore({ words, limit: limit + 4 * PAGE })}
        >
          {t.showMore}
        </Button>
      )}
    </>
  );
}
