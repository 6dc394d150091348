import { type RefObject, startTransition, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';

/** These are drawn ahead of the reader, on each side of a message that comes on screen. */
const NEIGHBOURS = 2;

/** Whether a message is drawn in full. Once it has been `wanted`, it stays so. */
export function useDrawn(wanted: boolean): boolean {
  const [drawn, setDrawn] = useState(wanted);
  if (wanted && !drawn) setDrawn(true);
  return drawn;
}

/** Which messages the reader has come near. Find, Select all and printing make it all of them. */
export function useReached(listRef: RefObject<HTMLElement | null>): (id: string) => boolean {
  const [reached, setReached] = useState<string[] | 'all'>([]);

  useLayoutEffect(() => {
    const list = listRef.current;
    if (!list || !('ContentVisibilityAutoStateChangeEvent' in window)) return setReached('all');

    const onShown = (event: Event) => {
      if ((event as ContentVisibilityAutoStateChangeEvent).skipped) return;
      if ((event.target as Element).parentElement !== list) return;
      const messages = [...list.children];
      const at = messages.indexOf(event.target as Element);
      const ids = messages
        .slice(Math.max(at - NEIGHBOURS, 0), at + NEIGHBOURS + 1)
        .flatMap((message) => message.getAttribute('data-message') ?? []);
      setReached((known) => {
        if (known === 'all') return known;
        const added = ids.filter((id) => !known.includes(id));
        return added.length > 0 ? [...known, ...added] : known;
      });
    };
    const onKey = ({ key, ctrlKey, metaKey, target }: KeyboardEvent) => {
      const selectsAll = key === 'a' && target === document.body;
      if (key === 'F3' || ((ctrlKey || metaKey) && (key === 'f' || key === 'p' || selectsAll)))
        setReached('all');
    };

    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    list.addEventListener('contentvisibilityautostatechange', onShown, options);
    addEventListener('keydown', onKey, options);
    addEventListener('beforeprint', () => flushSync(() => setReached('all')), options);
    // The browser's own menu, with its Find and Print, shows only as the page losing the focus.
    addEventListener('blur', () => startTransition(() => setReached('all')), listening);
    return () => listening.abort();
  }, [listRef]);

  return (id) => reached === 'all' || reached.includes(id);
}
