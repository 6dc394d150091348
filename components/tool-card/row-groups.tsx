import { memo, type ReactNode } from 'react';
import type { JsonNode } from '@/lib/client/reply/live-json';

interface RowGroupsProps {
  items: JsonNode[];
  size: number;
  as: 'tbody' | 'div' | 'span';
  className?: string;
  /** Must keep its identity for as long as finished rows would render the same. */
  renderRow(item: JsonNode, index: number): ReactNode;
}

/** Renders a growing list in constant time: only the last row of the last group can change. */
export function RowGroups({ items, ...props }: RowGroupsProps) {
  const { size } = props;
  return Array.from({ length: Math.ceil(items.length / size) }, (_, group) => {
    const start = group * size;
    const last = items[Math.min(start + size, items.length) - 1];
    return <Group key={start} items={items} start={start} revision={last?.revision} {...props} />;
  });
}

const Group = memo(function Group({
  items,
  start,
  size,
  as: Tag,
  className,
  renderRow,
}: RowGroupsProps & { start: number; revision?: number }) {
  const rows: ReactNode[] = [];
  for (const [offset, item] of items.slice(start, start + size).entries()) {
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
