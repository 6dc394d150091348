import { useEffect, useEffectEvent } from 'react';

type Action = 'next' | 'previous' | 'recording' | 'rescue' | 'slow';

/** A clicker sends Page Down and Page Up or arrows, and `b` or `.` from its third button. */
const KEYS = new Map<string, Action>([
  ['PageDown', 'next'],
  ['ArrowRight', 'next'],
  ['PageUp', 'previous'],
  ['ArrowLeft', 'previous'],
  ['r', 'recording'],
  ['b', 'rescue'],
  ['.', 'rescue'],
  ['s', 'slow'],
]);

/** Moves a page towards the top or the end of the last answer. False if that is already on screen. */
export function scrollAnswer(direction: 1 | -1): boolean {
  const thread = document.querySelector('.thread');
  const answer = thread?.querySelector('.message:last-child')?.getBoundingClientRect();
  if (!thread || !answer) return false;
  const view = thread.getBoundingClientRect();
  const hidden = direction > 0 ? answer.bottom - view.bottom : view.top - answer.top;
  if (hidden < 24) return false;
  thread.scrollBy({ top: direction * Math.min(hidden + 16, view.height * 0.8) });
  return true;
}

export function useClicker(actions: Record<Action, () => void>) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { key = '', ctrlKey, metaKey, altKey, repeat, defaultPrevented, target } = event;
    const action = KEYS.get(key.length === 1 ? key.toLowerCase() : key);
    const typing =
      (target as Element).matches('input:not([type=range]), textarea, select') &&
      !key.startsWith('Page');
    if (!action || typing || ctrlKey || metaKey || altKey || defaultPrevented) return;
    if (document.querySelector('dialog:modal')) return;
    event.preventDefault();
    // Otherwise a later Enter or Space would press the toolbar button that was last clicked.
    (target as Element).closest<HTMLElement>('header button')?.blur();
    if (!repeat) actions[action]();
  });

  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
