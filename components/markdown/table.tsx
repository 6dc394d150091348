import { type CSSProperties, memo, useMemo } from 'react';
import { useMessages } from '@/components/locale';
import type { TableBlock } from '@/lib/client/markdown/block';
import { markdownMessages } from '@/lib/core/i18n/messages/markdown';
import { Groups, inOrder, skippable } from './groups';
import { Inline } from './inline';
import { scroller } from './scroller';

const GROUP_ROWS = 24;
const CELL_PADDING_EM = 1.8;
/** A shorter cell stays on one line, so that Chinese isn't squeezed into a column of characters. */
const WRAP_FROM = 13;

interface RowProps {
  cells: string[];
  /** One word a column, in a string so that it compares by value. */
  align: string;
  /** Likewise, a line each. */
  headings: string;
  as: 'th' | 'td';
  open: boolean;
}

const Row = memo(function Row({ cells, align, headings, as: Cell, open }: RowProps) {
  const names = headings.split('\n');
  const row = open ? undefined : cells.join(' | ');
  const sides = align.split(',');
  const writing = open ? cells.findLastIndex(Boolean) : -1;
  return (
    <tr>
      {inOrder(cells, false, (text, _, column) => (
        <Cell
          key={column}
          data-align={sides[column] || undefined}
          className={text.length < WRAP_FROM ? undefined : 'markdown-wrap'}
        >
          <Inline text={text} open={column === writing} heading={names[column]} row={row} />
        </Cell>
      ))}
    </tr>
  );
});

/** A browser measures every row to size a table's columns, so a long table sets them itself. */
function fixedColumns(rows: string[][]) {
  const widths = (rows[0] ?? []).map((_, column) => measureColumn(rows, column));
  return {
    '--columns': widths.map(({ least, most }) => `minmax(${least}em, ${most}fr)`).join(' '),
    minWidth: `${widths.reduce((sum, { least }) => sum + least, 0)}em`,
  } as CSSProperties;
}

/** A growing table is measured again each time that it doubles, which costs the same per row. */
function useColumns({ header, parts }: TableBlock, open: boolean) {
  const count = open ? 2 ** Math.floor(Math.log2(Math.max(parts.length - 1, 1))) : parts.length;
  const isLong = parts.length > GROUP_ROWS;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the first `count` rows are finished.
  return useMemo(
    () => (isLong ? fixedColumns([header, ...parts.slice(0, count)]) : undefined),
    [isLong, count],
  );
}

export function Table({ table, open }: { table: TableBlock; open: boolean }) {
  const t = useMessages(markdownMessages);
  const align = table.align.join();
  const headings = table.header.join('\n');
  const columns = useColumns(table, open);
  const drawRows = useMemo(
    () => (rows: string[][], isGroupOpen: boolean) => (
      <tbody {...skippable(rows.length * 1.6, isGroupOpen)}>
        {inOrder(rows, isGroupOpen, (cells, isOpen, key) => (
          <Row key={key} cells={cells} {...{ align, headings }} as="td" open={isOpen} />
        ))}
      </tbody>
    ),
    [align, headings],
  );

  return (
    <div className="markdown-table" {...scroller(t.table)}>
      <table data-long={columns && ''} style={columns}>
        <thead>
          <Row
            cells={table.header}
            {...{ align, headings }}
            as="th"
            open={open && table.parts.length === 0}
          />
        </thead>
        <Groups items={table.parts} size={GROUP_ROWS} open={open} render={drawRows} />
      </table>
    </div>
  );
}

const SLACK = 1;
const WIDEST = 28;
/** A cell that wraps still gets lines this long. */
const WRAPS_AT = 14;

/** Roughly in em: a Chinese character is one wide, and a Latin one a little over half. */
function textWidth(text: string): number {
  const narrow = text.replace(/[^ -\u2000]/g, '').length;
  return narrow * 0.6 + (text.length - narrow);
}

/** In em: the least that breaks no word and no short cell, and what would suit every cell. */
function measureColumn(rows: string[][], column: number) {
  let [least, most] = [0, 0];
  for (const row of rows) {
    const text = (row[column] ?? '').replace(/\]\([^)]*\)|[*`[]/g, '');
    const words = text.match(/[!-~]+/g) ?? [];
    least = Math.max(least, Math.min(textWidth(text), WRAPS_AT), ...words.map(textWidth));
    most = Math.max(most, textWidth(text));
  }
  const padded = (width: number) => Math.min(WIDEST, Math.ceil(width) + SLACK) + CELL_PADDING_EM;
  return { least: padded(least), most: padded(most) };
}
