import { kindOf } from '@/lib/core/data/reading/cell-kind';
import type { Cell } from '@/lib/core/data/table';

/** A row with something in it. Text is trimmed, and an empty cell is null. */
export interface Row {
  /** Counted from 1, empty rows included. */
  line: number;
  cells: Cell[];
  filled: number;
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
  /** Set for delimited text. */
  delimiter?: string;
}

/** Takes `cells` over. */
export function addRow(rows: Row[], line: number, cells: Cell[]): void {
  let filled = 0;
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at] ?? null;
    cells[at] = typeof cell === 'string' ? cell.trim() || null : cell;
    if (cells[at] !== null) filled++;
  }
  if (filled > 0) rows.push({ line, cells, filled });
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
