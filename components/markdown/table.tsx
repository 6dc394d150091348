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
  as: 'th' | 'td';
  open: boolean;
}

const Row = memo(function Row({ cells, align, as: Cell, open }: RowProps) {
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
          <Inline text={text} open={column === writing} />
        </Cell>
      ))}
    </tr>
  );
});

/** A browser measures every row to size a table's columns, so a long table fixes them early. */
function fixedColumns({ header, parts }: TableBlock) {
  const widths = columnWidths(header, parts.slice(0, GROUP_ROWS));
  const padded = widths.map((width) => width + CELL_PADDING_EM);
  const narrowest = padded.map((width) => Math.min(width, 10));
  return {
    '--columns': padded.map((width, i) => `minmax(${narrowest[i]}em, ${width}fr)`).join(' '),
    minWidth: `${narrowest.reduce((sum, width) => sum + width, 0)}em`,
  } as CSSProperties;
}

export function Table({ table, open }: { table: TableBlock; open: boolean }) {
  const t = useMessages(markdownMessages);
  const align = table.align.join();
  const isLong = table.parts.length > GROUP_ROWS;
  const drawRows = useMemo(
    () => (rows: string[][], isGroupOpen: boolean) => (
      <tbody {...skippable(rows.length * 1.6, isGroupOpen)}>
        {inOrder(rows, isGroupOpen, (cells, isOpen, key) => (
          <Row key={key} cells={cells} align={align} as="td" open={isOpen} />
        ))}
      </tbody>
    ),
    [align],
  );

  return (
    <div className="markdown-table" {...scroller(t.table)}>
      <table data-long={isLong ? '' : undefined} style={isLong ? fixedColumns(table) : undefined}>
        <thead>
          <Row cells={table.header} align={align} as="th" open={open && table.parts.length === 0} />
        </thead>
        <Groups items={table.parts} size={GROUP_ROWS} open={open} render={drawRows} />
      </table>
    </div>
  );
}

const SLACK = 2;
const WIDEST = 22;

/** Roughly in em: a Chinese character is one wide, and a Latin one a little over half. */
function textWidth(markdown: string): number {
  const text = markdown.replace(/\]\([^)]*\)|[*`[]/g, '');
  const narrow = text.replace(/[^ -\u2000]/g, '').length;
  return narrow * 0.6 + (text.length - narrow);
}

/** Widths in em that suit these rows, with room for later values to be a little longer. */
function columnWidths(header: string[], rows: string[][]): number[] {
  return header.map((title, column) => {
    const widest = Math.max(textWidth(title), ...rows.map((row) => textWidth(row[column] ?? '')));
    return Math.min(WIDEST, Math.ceil(widest) + SLACK);
  });
}
