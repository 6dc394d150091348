import { ArrowDown, ArrowUp, Maximize2, X } from 'lucide-react';
import { type CSSProperties, memo, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import type { Sorting } from '@/lib/client/table/arrange-rows';
import { type ShownColumn, showColumn, textWidth } from '@/lib/client/table/show-column';
import type { Column, Table } from '@/lib/core/data/table';
import { isWebAddress } from '@/lib/core/data/telling-columns';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { tableMessages } from '@/lib/core/i18n/messages/table';
import { WebLink } from './web-link';

export const VISIBLE_ROWS = 10;
const SPARE_ROWS = 10;
/** Browsers limit an element's height, so past this many rows a pixel scrolls further. */
const MAX_LAID_ROWS = 200_000;
const CELL_PADDING = 3.4;
/** In widths of a digit: about the reading column. */
const WIDE_FROM = 104;
const MAX_CELL_TEXT = 200;
const MAX_OPENED_TEXT = 100_000;

type GridColumn = Column & ShownColumn;
type Opened = { name: string; text: string };

interface TableGridProps {
  table: Table;
  /** The rows to show, in their order. */
  rows: Uint32Array;
  label: string;
  sorting?: Sorting;
  onSort(sorting?: Sorting): void;
  /** The cell to scroll to and mark. */
  marked?: { row?: number; column?: string };
  /** Gives each row a button that opens it. */
  onRecord?(row: number): void;
}

/** Draws only the rows in view. */
export function TableGrid(props: TableGridProps) {
  const { table, rows, label, sorting, onSort, marked, onRecord } = props;
  const t = useMessages(tableMessages);
  const scroller = useRef<HTMLElement>(null);
  const [{ first, shift }, setPlace] = useState({ first: 0, shift: 0 });
  const [opened, setOpened] = useState<Opened>();
  const columns = useMemo(
    () => table.columns.map((column) => ({ ...column, ...showColumn(column) })),
    [table],
  );
  const laid = Math.min(rows.length, MAX_LAID_ROWS);

  // biome-ignore lint/correctness/useExhaustiveDependencies: another order is read from its top.
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
    setPlace({ first: 0, shift: 0 });
  }, [rows]);

  useLayoutEffect(() => {
    const section = scroller.current;
    const place = marked?.row === undefined ? -1 : rows.indexOf(marked.row);
    if (!section || place < 0) return;
    const column = columns.findIndex(({ name }) => name === marked?.column);
    const heading = section.querySelectorAll('th')[column];
    const left = (heading?.offsetLeft ?? 0) - section.clientWidth / 3;
    // A card that is only now unfolding has no height yet.
    const frame = requestAnimationFrame(() =>
      section.scrollTo({ top: ((place - 3) / (rows.length + 1)) * section.scrollHeight, left }),
    );
    return () => cancelAnimationFrame(frame);
  }, [marked, rows, columns]);

  function onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current as HTMLElement;
    if (scrollHeight <= clientHeight) return;
    const skipped = (rows.length - laid) * Math.min(1, scrollTop / (scrollHeight - clientHeight));
    const top = (scrollTop / scrollHeight) * (laid + 1) + skipped;
    const start = Math.max(0, Math.floor(top) - SPARE_ROWS);
    if (start !== first || skipped !== shift)
      flushSync(() => setPlace({ first: start, shift: skipped }));
  }

  const widths = columns.map(({ width }) => width + CELL_PADDING);
  const width = widths.reduce((sum, one) => sum + one, 0);
  const style = {
    '--columns': `${onRecord ? '5ch' : ''} ${widths.map((one) => `minmax(${one}ch, ${one}fr)`).join(' ')}`,
    '--width': `${width + (onRecord ? 5 : 0)}ch`,
    '--visible': Math.min(Math.max(table.rowCount, 1), VISIBLE_ROWS + 0.5),
    '--laid': laid,
  } as CSSProperties;

  return (
    <>
      <section
        ref={scroller}
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
        tabIndex={0}
        data-wide={width > WIDE_FROM || undefined}
        style={style}
        onScroll={onScroll}
      >
        <table aria-label={label} aria-rowcount={rows.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {onRecord && <td />}
              {columns.map(({ name, isAmount }, column) => {
                const direction = sorting?.column === column ? sorting.direction : undefined;
                const next = direction ? 'descending' : 'ascending';
                const Arrow = direction === 'descending' ? ArrowDown : ArrowUp;
                return (
                  <th
                    key={name}
                    scope="col"
                    aria-sort={direction}
                    data-amount={isAmount || undefined}
                  >
                    <button
                      type="button"
                      title={name}
                      onClick={() =>
                        onSort(direction === next ? undefined : { column, direction: next })
                      }
                    >
                      <span className="truncate">{name}</span>
                      <Arrow />
                    </button>
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody style={{ '--before': first - shift } as CSSProperties}>
            {Array.from(rows.subarray(first, first + VISIBLE_ROWS + 2 * SPARE_ROWS), (row, at) => (
              <Row
                key={row}
                {...{ columns, row, onRecord }}
                place={first + at}
                markedColumn={row === marked?.row ? marked.column : undefined}
                onOpen={setOpened}
              />
            ))}
          </tbody>
        </table>
        {rows.length === 0 && (
          <p className="sticky left-0 text-center text-muted leading-9">
            {table.rowCount > 0 ? t.noMatch : t.noRows}
          </p>
        )}
      </section>
      {opened && (
        <div className="flex items-start gap-2 border-t bg-sunken py-1.5 pr-1.5 pl-3">
          <output
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
            tabIndex={0}
            className="wrap-anywhere max-h-48 flex-1 overflow-auto whitespace-pre-wrap py-1 text-sm leading-6"
          >
            <span className="block text-muted text-xs">{opened.name}</span>
            {opened.text.slice(0, MAX_OPENED_TEXT)}
            {opened.text.length > MAX_OPENED_TEXT && '…'}
          </output>
          <IconButton label={t.close} onClick={() => setOpened(undefined)}>
            <X />
          </IconButton>
        </div>
      )}
    </>
  );
}

interface RowProps {
  columns: GridColumn[];
  row: number;
  place: number;
  markedColumn?: string;
  onOpen(cell: Opened): void;
  onRecord?(row: number): void;
}

const Row = memo(function Row({ columns, row, place, markedColumn, onOpen, onRecord }: RowProps) {
  const t = useMessages(tableMessages);
  const { truth } = useMessages(commonMessages);
  return (
    <tr aria-rowindex={place + 2}>
      {onRecord && (
        <td className="open-record">
          <button type="button" aria-label={t.openRow(row + 1)} onClick={() => onRecord(row)}>
            <Maximize2 className="size-3" />
          </button>
        </td>
      )}
      {columns.map(({ name, type, cells, format, width, isAmount }) => {
        const cell = cells[row] ?? null;
        const text = typeof cell === 'boolean' ? truth(cell) : format(cell);
        const mayBeCut = type === 'text' && (textWidth(text) > width || text.includes('\n'));
        return (
          <td
            key={name}
            data-amount={isAmount || undefined}
            data-marked={name === markedColumn || undefined}
          >
            {isWebAddress(cell) ? (
              <WebLink href={cell} />
            ) : mayBeCut ? (
              <button type="button" onClick={() => onOpen({ name, text })}>
                {text.slice(0, MAX_CELL_TEXT)}
              </button>
            ) : (
              text
            )}
          </td>
        );
      })}
    </tr>
  );
});
