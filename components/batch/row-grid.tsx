import { Check, CircleAlert, CircleQuestionMark, Copy, type LucideIcon, Minus } from 'lucide-react';
import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useMemo,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { useLocale, useMessages } from '@/components/locale';
import { inOrder } from '@/components/markdown/groups';
import { RowFilter } from '@/components/table/row-filter';
import { cellsOf, cellText, type RowStatus, type ShownRow } from '@/lib/client/batch/shown-rows';
import { textWidth } from '@/lib/client/table/show-column';
import type { Locale } from '@/lib/core/i18n/locale';
import { batchMessages } from '@/lib/core/i18n/messages/batch';
import { tableMessages } from '@/lib/core/i18n/messages/table';
import type { Batch } from '@/lib/core/protocol/batch';
import { fieldLabel, propertySchema } from '@/lib/core/schema/read-schema';

const VISIBLE_ROWS = 8.5;
const SPARE_ROWS = 8;
const ICONS: Partial<Record<RowStatus, LucideIcon>> = {
  done: Check,
  failed: CircleAlert,
  invalid: CircleAlert,
  unknown: CircleQuestionMark,
  repeat: Copy,
  'not-run': Minus,
};

export interface Ticking {
  canTick(row: ShownRow): boolean;
  canEdit(row: ShownRow): boolean;
  onTick(rows: number[], isOn: boolean): void;
  onEdit(row: number, path: string): void;
}

interface RowGridProps {
  batch: Batch;
  /** Those that the filter leaves. */
  rows: ShownRow[];
  filter: string;
  onFilter(filter: string): void;
  ticking?: Ticking;
  heading: ReactNode;
  actions?: ReactNode;
}

function measureColumns(batch: Batch, locale: Locale) {
  const labels = batch.sent.map((path) =>
    fieldLabel(path.split('.').reduce(propertySchema, batch.tool.schema), path, locale),
  );
  const names = [...labels, ...batch.context];
  const sample = batch.input.rows.slice(0, 200).map((_, row) => cellsOf(batch, row));
  const widths = names.map((name, at) => {
    const heading = textWidth(name) + (at < labels.length ? 0 : 8);
    return (
      Math.min(40, Math.max(heading, ...sample.map((cells) => textWidth(cellText(cells[at]))))) + 4
    );
  });
  return { names, widths };
}

/** A batch's rows, of which only those in view are drawn. Arrow keys move among them, so Tab leaves them at once. */
export function RowGrid({
  batch,
  rows,
  filter,
  onFilter,
  ticking,
  heading,
  actions,
}: RowGridProps) {
  const locale = useLocale();
  const t = useMessages(batchMessages);
  const words = useMessages(tableMessages);
  const scroller = useRef<HTMLElement>(null);
  const [top, setTop] = useState(0);
  const [active, setActive] = useState(0);
  const first = Math.max(0, Math.min(top, rows.length - 1) - SPARE_ROWS);
  const drawn = rows.slice(first, top + VISIBLE_ROWS + SPARE_ROWS);
  const tabStop =
    active >= first && active < first + drawn.length ? active : Math.min(top, rows.length - 1);

  const { names, widths } = useMemo(() => measureColumns(batch, locale), [batch, locale]);
  const labels = batch.sent;
  const hasDetails = rows.some(({ detail }) => detail);
  const all = [...widths, ...(hasDetails ? [36] : [])];
  const style = {
    '--columns': `${ticking ? '2.75rem' : ''} 6.75rem ${all.map((width) => `minmax(${width}ch, ${width}fr)`).join(' ')}`,
    '--width': `calc(${ticking ? 9.5 : 6.75}rem + ${all.reduce((sum, width) => sum + width, 0)}ch)`,
    '--visible': Math.min(batch.input.rows.length, VISIBLE_ROWS),
    '--laid': rows.length,
  } as CSSProperties;

  function onKeyDown(event: KeyboardEvent) {
    const cell = (event.target as Element).closest<HTMLTableCellElement>('td');
    const to = {
      ArrowDown: active + 1,
      ArrowUp: active - 1,
      PageDown: active + 8,
      PageUp: active - 8,
      Home: 0,
      End: rows.length,
    }[event.key];
    if (!cell || to === undefined) return;
    event.preventDefault();
    const place = Math.max(0, Math.min(rows.length - 1, to));
    if (place < first || place >= first + drawn.length) flushSync(() => setTop(place));
    const row = scroller.current?.querySelector<HTMLTableRowElement>(
      `[aria-rowindex="${place + 2}"]`,
    );
    (
      row?.cells[cell.cellIndex]?.querySelector<HTMLElement>('input, button') ??
      row?.querySelector('input')
    )?.focus();
  }

  const tickable = ticking ? rows.filter(ticking.canTick) : [];
  return (
    <div className="data-table batch-rows @container">
      <div className="flex min-h-11 flex-wrap items-center gap-x-2 py-1 pr-1.5 pl-3">
        <div className="min-w-0 flex-1 text-sm">{heading}</div>
        {batch.input.rows.length > VISIBLE_ROWS && (
          <RowFilter
            label={words.filter}
            value={filter}
            onChange={(typed) => {
              scroller.current?.scrollTo({ top: 0 });
              onFilter(typed);
            }}
          />
        )}
        {actions}
      </div>
      <section
        ref={scroller}
        aria-label={t.rows}
        tabIndex={ticking ? undefined : 0}
        style={style}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget: { scrollTop, scrollHeight } }) =>
          setTop(Math.floor((scrollTop / scrollHeight) * (rows.length + 1)))
        }
      >
        <table aria-label={t.rows} aria-rowcount={rows.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {ticking && (
                <th scope="col">
                  <label>
                    <input
                      type="checkbox"
                      aria-label={t.tickAll}
                      checked={
                        tickable.length > 0 && tickable.every(({ status }) => status === 'ready')
                      }
                      onChange={({ target }) =>
                        ticking.onTick(
                          tickable.map(({ row }) => row),
                          target.checked,
                        )
                      }
                    />
                  </label>
                </th>
              )}
              <th scope="col">{t.status}</th>
              {inOrder(names, false, (name, _, at) => (
                <th
                  key={at}
                  scope="col"
                  title={name}
                  data-context={at >= labels.length || undefined}
                >
                  {name}
                  {at >= labels.length && <small>{t.notSent}</small>}
                </th>
              ))}
              {hasDetails && <td />}
            </tr>
          </thead>
          <tbody style={{ '--before': first } as CSSProperties}>
            {drawn.map((shown, at) => {
              const { row, status, detail, cells } = shown;
              const tabIndex = first + at === tabStop ? 0 : -1;
              const Icon = ICONS[status];
              return (
                <tr
                  key={row}
                  aria-rowindex={first + at + 2}
                  data-status={status}
                  onFocus={() => setActive(first + at)}
                >
                  {ticking && (
                    <td>
                      <label>
                        <input
                          type="checkbox"
                          tabIndex={tabIndex}
                          aria-label={t.tick(row + 1)}
                          aria-disabled={!ticking.canTick(shown)}
                          checked={status === 'ready'}
                          onChange={({ target }) =>
                            ticking.canTick(shown) && ticking.onTick([row], target.checked)
                          }
                        />
                      </label>
                    </td>
                  )}
                  <td className="batch-status">
                    {Icon && <Icon />}
                    {t.states[status]}
                  </td>
                  {inOrder(cells, false, (cell, _, column) => {
                    const [path, text] = [batch.sent[column], cellText(cell)];
                    return (
                      <td key={column} title={text} data-context={path ? undefined : ''}>
                        {path && ticking?.canEdit(shown) ? (
                          <button
                            type="button"
                            tabIndex={tabIndex}
                            aria-label={`${t.edit(names[column] ?? path, row + 1)}: ${text}`}
                            onClick={() => ticking.onEdit(row, path)}
                          >
                            {text || '–'}
                          </button>
                        ) : (
                          text
                        )}
                      </td>
                    );
                  })}
                  {hasDetails && (
                    <td title={detail} className="text-soft">
                      {detail}
                    </td>
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
        {rows.length === 0 && (
          <p className="sticky left-0 text-center text-muted leading-9">{words.noMatch}</p>
        )}
      </section>
    </div>
  );
}
