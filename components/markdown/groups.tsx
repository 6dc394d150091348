import { type CSSProperties, memo, type ReactNode } from 'react';

interface GroupProps<T> {
  items: T[];
  /** The last item is still being written. */
  open: boolean;
  /** Must keep its identity between renders. */
  render(items: T[], open: boolean): ReactNode;
}

const Group = memo(
  ({ items, open, render }: GroupProps<unknown>) => render(items, open),
  (a, b) =>
    a.open === b.open &&
    a.render === b.render &&
    a.items.length === b.items.length &&
    a.items.every((item, index) => item === b.items[index]),
);

/** Draws a growing list in groups of `size`, of which only the changed ones render again. */
export function Groups<T>({ items, size, open, render }: GroupProps<T> & { size: number }) {
  const groups: ReactNode[] = [];
  for (let start = 0; start < items.length; start += size) {
    const end = start + size;
    groups.push(
      <Group
        key={start}
        items={items.slice(start, end)}
        open={open && end >= items.length}
        render={render}
      />,
    );
  }
  return groups;
}

/** Draws items that only ever change in place, so that an item's position is its key. */
export function inOrder<T>(
  items: T[],
  open: boolean,
  draw: (item: T, open: boolean, position: number) => ReactNode,
): ReactNode[] {
  return items.map((item, index) => draw(item, open && index === items.length - 1, index));
}

/** Props that let the browser skip a finished group, of about `lines` lines, while off screen. */
export function skippable(lines: number, open: boolean) {
  // A size that changed with every line would have the browser restyle a group as it grows.
  const size = `auto ${open ? 1 : Math.ceil(lines)}lh`;
  const style: CSSProperties = { containIntrinsicBlockSize: size };
  return { style, 'data-finished': open ? undefined : '' };
}
