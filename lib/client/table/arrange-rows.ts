import { type Cell, type Column, isNumeric, type Table } from '@/lib/core/data/table';

export interface Sorting {
  column: number;
  direction: 'ascending' | 'descending';
}

const isEmpty = (cell?: Cell) => cell === null || cell === undefined || cell === '';

/** Row numbers in the order asked for. Equal rows keep their order, and empty cells come last. */
export function sortRows({ columns, rowCount }: Table, sorting?: Sorting, locale = 'en') {
  const rows = new Uint32Array(rowCount).map((_, row) => row);
  const column = sorting && columns[sorting.column];
  if (!column) return rows;
  const { cells, type } = column;
  const sign = sorting.direction === 'ascending' ? 1 : -1;
  const keys = Float64Array.from(cells, keyOf(column, locale));
  // Two numbers that a double can't tell apart are compared by their digits.
  const exact = (row: number) => {
    const [whole, fraction = ''] = String(cells[row]).split('.');
    return BigInt(whole + fraction.padEnd(column.scale ?? 0, '0'));
  };
  const hasLongNumbers =
    (type === 'integer' || type === 'decimal') && (column.digits ?? 0) + (column.scale ?? 0) > 15;

  const filled = Array.from(rows.filter((row) => !isEmpty(cells[row]))).sort((a, b) => {
    const difference = (keys[a] as number) - (keys[b] as number);
    return sign * (difference || (hasLongNumbers ? Number(exact(a) - exact(b)) : 0));
  });
  return Uint32Array.from([...filled, ...rows.filter((row) => isEmpty(cells[row]))]);
}

function keyOf(column: Column, locale: string): (cell: Cell) => number {
  if (isNumeric(column) || column.type === 'boolean') return Number;
  if (column.type === 'instant')
    return (cell) => Date.parse(String(cell).replace(/([+-]\d\d)$/, '$1:00'));
  const isText = column.type === 'text';
  const plain = (cell: Cell) => (isText ? String(cell) : String(cell).replace('T', ' '));
  const order = isText ? new Intl.Collator(locale, { numeric: true }).compare : undefined;
  const distinct = [...new Set(column.cells.map(plain))].sort(order);
  const ranks = new Map(distinct.map((text, rank) => [text, rank]));
  return (cell) => ranks.get(plain(cell)) ?? 0;
}

/** The rows that hold every word, each in any cell. A number is found with or without its commas. */
export function filterRows({ columns }: Table, rows: Uint32Array, filter: string): Uint32Array {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  return words.reduce((left, word) => {
    const number = word.replaceAll(',', '');
    const tests = columns.map((column): ((row: number) => boolean) => {
      const { cells, scale = 0 } = column;
      if (!isNumeric(column)) return (row) => `${cells[row] ?? ''}`.toLowerCase().includes(word);
      if (!/^-?[\d.]+$/.test(number)) return () => false;
      // 12.5 is shown as 12.50.
      const padded = (text: string) =>
        scale > 0 && text && number.includes('.')
          ? text + (text.includes('.') ? '' : '.') + '0'.repeat(scale)
          : text;
      return (row) => padded(`${cells[row] ?? ''}`).includes(number);
    });
    return left.filter((row) => tests.some((test) => test(row)));
  }, rows);
}

export function pickRows(table: Table, rows: Uint32Array): Table {
  const columns = table.columns.map((column) => ({
    ...column,
    cells: Array.from(rows, (row) => column.cells[row] ?? null),
  }));
  return { columns, rowCount: rows.length };
}
