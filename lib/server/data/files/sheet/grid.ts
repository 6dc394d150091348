import { kindOf } from '@/lib/core/data/reading/cell-kind';
import type { Cell } from '@/lib/core/data/table';

/** A row with something in it. Text is trimmed, and an empty cell is null. */
export interface Row {
  /** Counted from 1, empty rows included. */
  line: number;
  cells: Cell[];
  filled: number;
  /** How far its label is indented, or else its level in the sheet's outline. */
  depth?: number;
  /** What the workbook says that it is: a `total` of other rows, or otherwise `computed` from them. */
  role?: 'total' | 'computed';
  /** Where the formula that says so is. */
  roleColumn?: number;
  /** By column, the currency or unit that a cell's number format shows. */
  units?: Record<number, string>;
}

/** Rows are lines, and columns are counted from 0. Both ends are inside. */
export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** Cells as a file lays them out, before anything is known to be a header or a total. */
export interface Sheet {
  rows: Row[];
  merges?: Merge[];
  /** The ranges that the workbook defines as tables, each with a header. */
  defined?: Merge[];
  /** Tells its tables from those of the file's other sheets. */
  id?: string;
  /** Set for delimited text. */
  delimiter?: string;
}

/** Takes `cells` over. */
export function addRow(rows: Row[], line: number, cells: Cell[], facts?: Partial<Row>): void {
  let filled = 0;
  let indent = 0;
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at] ?? null;
    cells[at] = typeof cell === 'string' ? cell.trim() || null : cell;
    if (cells[at] !== null && filled++ === 0 && typeof cell === 'string')
      indent = cell.length - cell.trimStart().length;
  }
  if (filled > 0)
    rows.push(
      facts || indent
        ? { line, cells, filled, ...facts, depth: (facts?.depth ?? 0) + indent }
        : { line, cells, filled },
    );
}

export const isValue = (cell?: Cell) => ['number', 'date'].includes(kindOf(cell));

/** The columns in which at least half of these rows have a number or a date. */
export function findValueColumns(rows: Row[]): Set<number> {
  const votes = new Map<number, number>();
  for (const { cells } of rows) {
    cells.forEach((cell, at) => {
      const kind = kindOf(cell);
      if (kind !== 'empty') votes.set(at, (votes.get(at) ?? 0) + (kind === 'text' ? -1 : 1));
    });
  }
  return new Set([...votes].flatMap(([at, vote]) => (vote >= 0 ? [at] : [])));
}

/** Such as "Unit: ¥" or "制表人：张三". The colon of a time or an address doesn't count. */
export const hasCaption = ({ cells }: Row) =>
  cells.some((cell) => typeof cell === 'string' && /^[^\d(（]{1,20}(：|:(?!\/))/.test(cell));

export const textOf = ({ cells }: Row) => cells.filter((cell) => cell !== null).join(' · ');
