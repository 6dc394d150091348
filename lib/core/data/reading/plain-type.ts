import type { Cell, Column, ColumnType } from '../table';

const MAX_REMEMBERED = 2000;
const NUMBER = /^-?(0|[1-9]\d*)(?:\.(\d+))?([eE][+-]?\d{1,3})?$/;
const MOMENT =
  /^(\d{4})-(\d\d)-(\d\d)([T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?(Z|[+-](?:0\d|1[0-4])(?::?[0-5]\d)?)?)?)?$/;

/** The type that every cell has as it stands, written as a program would write it. */
export function plainType(cells: Cell[]): Pick<Column, 'type' | 'digits' | 'scale'> {
  let type: ColumnType | undefined;
  let largest = 0;
  let digits = 1;
  let scale = 0;
  // Days and prices repeat, and need reading only once.
  const seen = new Set<Cell>();
  for (const cell of cells) {
    if (cell === null || cell === '' || seen.has(cell)) continue;
    if (seen.size < MAX_REMEMBERED) seen.add(cell);
    let own: ColumnType;
    if (typeof cell === 'boolean') own = 'boolean';
    else if (Number.isSafeInteger(cell)) {
      own = 'integer';
      largest = Math.max(largest, Math.abs(cell as number));
    } else {
      const number = NUMBER.exec(String(cell));
      if (number) {
        // "1e5" in a string is more often a code than a number.
        if (number[3]) own = typeof cell === 'number' ? 'float' : 'text';
        else own = number[2] ? 'decimal' : 'integer';
        digits = Math.max(digits, number[1]?.length ?? 0);
        scale = Math.max(scale, number[2]?.length ?? 0);
      } else own = momentType(String(cell));
    }
    if (own !== type) type = type ? widen(type, own) : own;
    if (type === 'text') break;
  }
  if (type !== 'integer' && type !== 'decimal') return { type: type ?? 'text' };
  return { type, digits: Math.max(digits, String(largest).length), scale };
}

const LADDERS: ColumnType[][] = [
  ['integer', 'decimal', 'float'],
  ['date', 'timestamp'],
];

function widen(a: ColumnType, b: ColumnType): ColumnType {
  const ladder = LADDERS.find((types) => types.includes(a) && types.includes(b));
  return ladder?.findLast((type) => type === a || type === b) ?? 'text';
}

function momentType(text: string): ColumnType {
  const [, year, month, day, time, offset] = MOMENT.exec(text) ?? [];
  const [y, m, d] = [Number(year), Number(month), Number(day)];
  const exists =
    y > 0 && m >= 1 && m <= 12 && d >= 1 && (d <= 28 || d <= new Date(y, m, 0).getDate());
  if (!exists) return 'text';
  return offset ? 'instant' : time ? 'timestamp' : 'date';
}
