import { memo, type ReactNode } from 'react';
import type { JsonNode } from '@/lib/client/reply/live-json';

const GROUP_SIZE = 24;

interface RowGroupsProps {
  items: JsonNode[];
  as: 'tbody' | 'div' | 'span';
  className?: string;
  /** Must keep its identity for as long as finished rows would render the same. */
  renderRow(item: JsonNode, index: number): ReactNode;
}

/** Renders a growing list in constant time: only the last row of the last group can change. */
export function RowGroups({ items, ...props }: RowGroupsProps) {
  return Array.from({ length: Math.ceil(items.length / GROUP_SIZE) }, (_, group) => {
    const start = group * GROUP_SIZE;
    const last = items[Math.min(start + GROUP_SIZE, items.length) - 1];
    return <Group key={start} items={items} start={start} revision={last?.revision} {...props} />;
  });
}

const Group = memo(function Group({
  items,
  start,
  as: Tag,
  className,
  renderRow,
}: RowGroupsProps & { start: number; revision?: number }) {
  const rows: ReactNode[] = [];
  for (const [offset, item] of items.slice(start, start + GROUP_SIZE).entries()) {
    const index = start + offset;
    rows.push(
      <Row key={index} item={item} index={index} revision={item.revision} render={renderRow} />,
    );
  }
  return <Tag className={className}>{rows}</Tag>;
});

interface RowProps {
  item: JsonNode;
  index: number;
  revision: number;
  render: RowGroupsProps['renderRow'];
}

const Row = memo(function Row({ item, index, render }: RowProps) {
  return render(item, index);
});
