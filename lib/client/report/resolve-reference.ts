import { showColumn } from '@/lib/client/table/show-column';
import type { Cell, Column, Table } from '@/lib/core/data/table';
import { readNumbers } from '@/lib/core/figures/read-numbers';
import { type Reference, ROW_COUNT } from '@/lib/core/report/references';
import type { Run } from './read-run';

export type Resolved =
  | { fault?: undefined; text: string; value: number; rank: number; subject: string }
  | { fault: 'no-table' | 'no-column' | 'no-row' | 'many-rows' };

const FORMAT = /^(abs )?([^#0]*)(#,##)?0(?:\.(0{1,20}))?(.*)$/;

/** A format is written as in a spreadsheet: `¥#,##0.00`, `0.0%`, `0.0万`, and so on. Text in quotes takes the unit's place, and `abs` drops the sign. */
export function formatValue(cell: Cell, format: string): string | undefined {
  const [isFormat, dropsSign, before = '', grouped, places = '', after = ''] =
    FORMAT.exec(format) ?? [];
  if (!isFormat || cell === '' || cell === null || Number.isNaN(Number(cell))) return undefined;
  const unit = after.replace(/".*"/, '');
  const scale = unit.includes('%') ? 0.01 : (readNumbers(`$1${unit}`)[0]?.scale ?? 1);
  const digits = new Intl.NumberFormat('en', {
    useGrouping: Boolean(grouped),
    minimumFractionDigits: places.length,
    maximumFractionDigits: places.length,
    // Moving the point in the text loses no digit.
  }).format(scaled(String(cell), -Math.round(Math.log10(scale))) as unknown as number);
  const sign = digits.startsWith('-') && !dropsSign && /[1-9]/.test(digits) ? '-' : '';
  return sign + before + digits.replace('-', '') + (/"(.*)"/.exec(after)?.[1] ?? after);
}

function scaled(number: string, power: number): string {
  const [digits, exponent = 0] = number.split(/e/i);
  return `${digits}e${Number(exponent) + power}`;
}

const columnOf = (table: Table | undefined, name: string) =>
  table?.columns.find((column) => column.name.toLowerCase() === name.toLowerCase());

export function resolveReference({ named }: Run, reference: Reference): Resolved {
  const { key, column: name, format } = reference;
  const { table, fields } = named.get(reference.table) ?? {};
  if (!table && !fields) return { fault: 'no-table' };
  if (
    table?.columns.length === 0 &&
    table.rowCount === 0 &&
    name !== ROW_COUNT &&
    !columnOf(fields, name)
  )
    return { fault: 'no-row' };
  const column: Column | undefined =
    name === ROW_COUNT && table
      ? { name: 'rows', type: 'integer', cells: [table.rowCount] }
      : (columnOf(table, name) ?? (key.length === 0 ? columnOf(fields, name) : undefined));
  const keys = key.map(([own, value]) => ({ cells: columnOf(table, own)?.cells, value }));
  if (!column || keys.some(({ cells }) => !cells)) return { fault: 'no-column' };

  const rows = [...column.cells.keys()].filter((row) =>
    keys.every(({ cells, value }) => String(cells?.[row] ?? '') === value),
  );
  if (rows.length !== 1) return { fault: rows.length === 0 ? 'no-row' : 'many-rows' };
  const cell = column.cells[rows[0] ?? 0] ?? null;
  const value = cell === null ? Number.NaN : Number(cell);
  const text = (format && formatValue(cell, format)) || showColumn(column).format(cell) || '–';
  const above = column.cells.filter((other) => other !== null && Number(other) > value).length;
  // The last stays the last when rows are added above it.
  const isLowest = above > 0 && above === column.cells.length - 1;
  const subject = table?.columns.includes(column) ? subjectOf(table, key) : '';
  return { text, value, rank: isLowest ? -1 : above + 1, subject };
}

/** What words about a row take for granted: whose an only row is, or which of a table's dates is the latest. */
function subjectOf(table: Table, key: Reference['key']): string {
  if (key.length === 0)
    return table.columns.flatMap((one) => (showColumn(one).isAmount ? [] : one.cells)).join();
  const dated = key.filter(([, value]) => /^(19|20)\d\d(?!\d)/.test(value));
  return dated.map(([name]) => columnOf(table, name)?.cells.map(String).sort().at(-1)).join();
}
