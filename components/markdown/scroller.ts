import type { ComponentProps } from 'react';

/** Props for a box that scrolls sideways, which a keyboard must be able to reach. */
export function scroller(label: string) {
  return { role: 'group', tabIndex: 0, 'aria-label': label } satisfies ComponentProps<'div'>;
}
