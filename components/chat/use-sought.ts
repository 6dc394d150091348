import { useEffect } from 'react';
import { useChat } from '@/components/use-chat';
import { chatStore } from '@/lib/client/conversations/state/chat-store';

function innermostWith(element: Element, words: string): Element {
  const child = [...element.children].find(({ textContent }) => textContent.includes(words));
  return child ? innermostWith(child, words) : element;
}

/** For a few frames, as the messages around it take their true heights only once they are near. */
function centre(element: Element, frames: number) {
  element.scrollIntoView({ block: 'center' });
  if (frames > 0) requestAnimationFrame(() => centre(element, frames - 1));
}

/** Brings the words that a search led to into view, and marks them for a moment. Returns their message's id. */
export function useSought(follow: (on: boolean) => void) {
  const sought = useChat((state) => state.sought);
  useEffect(() => {
    if (!sought) return;
    chatStore.setState({ sought: undefined });
    const message = document.querySelector(`[data-message="${CSS.escape(sought.messageId)}"]`);
    const thread = message?.closest('.thread');
    if (!message || !thread) return;
    const place =
      (sought.within && message.querySelector(sought.within)) ||
      innermostWith(message, sought.words);
    if (thread.scrollHeight > thread.clientHeight) follow(false);
    place.closest('details')?.setAttribute('open', '');
    if (sought.within) place.querySelector('summary')?.focus({ preventScroll: true });
    centre(place, sought.within ? 24 : 6);
    const backgroundColor = 'color-mix(in oklab, var(--color-accent) 22%, transparent)';
    place.animate(
      [
        { backgroundColor, offset: 0 },
        { backgroundColor, offset: 0.6 },
      ],
      2000,
    );
  }, [sought, follow]);
  return sought?.messageId;
}
