import type { Cell, Column, Table } from '@/lib/core/data/table';
import { holdsCodes, isNumeric } from '@/lib/core/data/table';
import { groupDigits } from '@/lib/core/i18n/group-digits';

const SAMPLED_ROWS = 300;
const WIDEST_TEXT = 44;
/** Sums of money line up on their point. Longer fractions would only gain noise. */
const MAX_PADDED_SCALE = 4;

export interface ShownColumn {
  /** A quantity: grouped, and set to the right. */
  isAmount: boolean;
  /** In widths of a digit. */
  width: number;
  format(cell: Cell): string;
}

/** How a column is written on screen. No digit is ever dropped. */
export function showColumn(column: Column): ShownColumn {
  const { cells, type, digits = 0, scale = 0 } = column;
  const stride = Math.ceil(cells.length / SAMPLED_ROWS);
  const sample = Array.from(
    { length: Math.min(cells.length, SAMPLED_ROWS) },
    (_, index) => cells[index * stride] ?? null,
  );
  const isAmount =
    isNumeric(column) && !holdsCodes({ ...column, cells: sample }) && !holdsYears(column);

  function format(cell: Cell) {
    const text = String(cell ?? '');
    if (!isAmount || !text || /[^\d.-]/.test(text)) return text;
    if (type !== 'decimal' || scale > MAX_PADDED_SCALE) return groupDigits(text);
    const [whole = '', fraction = ''] = text.split('.');
    return `${groupDigits(whole)}.${fraction.padEnd(scale, '0')}`;
  }

  const longestNumber = type === 'float' ? 24 : Math.ceil(digits * 1.2) + scale + 1;
  const values = isNumeric(column)
    ? longestNumber
    : Math.min(WIDEST_TEXT, Math.max(0, ...sample.map((cell) => textWidth(format(cell)))));
  const heading = Math.min(WIDEST_TEXT, textWidth(column.name)) + 2;
  return { isAmount, format, width: Math.ceil(Math.max(values, heading)) };
}

/** One short row with a quantity in it is shown as headline figures. */
export function isHeadline({ columns, rowCount }: Table): boolean {
  const isShort = ({ cells }: Column) => textWidth(String(cells[0])) <= 24;
  return (
    rowCount === 1 &&
    columns.length <= 4 &&
    columns.every(isShort) &&
    columns.some((column) => showColumn(column).isAmount)
  );
}

function holdsYears({ name, type, digits, cells }: Column): boolean {
  if (type !== 'integer') return false;
  if (/(^|[_ ])(year|yr|fy|date|ym)\b|Year$|(年|年份|年度|年月|日期)$/i.test(name)) return true;
  const isYear = (cell: Cell) => cell === null || (Number(cell) >= 1990 && Number(cell) <= 2050);
  return digits === 4 && cells.length > 1 && cells.every(isYear);
}

/** In widths of a digit, and rather too much than too little. */
export function textWidth(text: string): number {
  const start = text.slice(0, 2 * WIDEST_TEXT);
  const wide = start.replace(/[ -\u2000]/g, '').length;
  const capitals = start.replace(/[^A-Zmw@%]/g, '').length;
  return start.length + wide * 0.85 + capitals * 0.35;
}
