import { useEffect, useEffectEvent } from 'react';
import { flushSync } from 'react-dom';
import { navigate } from '@/lib/client/conversations/history/navigation';
import { stopReplies } from '@/lib/client/conversations/receiving/stop-replies';
import { chatStore } from '@/lib/client/conversations/state/chat-store';

/** Escape also closes a dialog and clears the search field. */
function belongsElsewhere({ target }: KeyboardEvent): boolean {
  return document.querySelector('dialog:modal') !== null || target instanceof HTMLInputElement;
}

export function useShortcuts(showHistory: () => void) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented) return;
    const command = event.metaKey || event.ctrlKey;
    // Autofill sends key events that have no key.
    const key = event.key?.toLowerCase();
    const { currentId } = chatStore.getState();

    if (command && event.shiftKey && key === 'o') {
      event.preventDefault();
      navigate(null);
    } else if (command && !event.shiftKey && key === 'k') {
      event.preventDefault();
      flushSync(showHistory);
      [...document.querySelectorAll<HTMLElement>('input[name="search"]')].at(-1)?.focus();
    } else if (key === 'escape' && currentId && !belongsElsewhere(event)) {
      stopReplies(currentId);
    }
  });

  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
