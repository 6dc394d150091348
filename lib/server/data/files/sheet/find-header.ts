import { kindOf } from '@/lib/core/data/reading/cell-kind';
import type { Cell } from '@/lib/core/data/table';
import type { Merge, Row } from './grid';
import { findValueColumns, hasCaption, isValue } from './grid';

export interface Header {
  /** Its rows are those from `start` to before `end`: none, if the table begins with data. */
  start: number;
  end: number;
  names: string[];
}

const MAX_HEADER_ROWS = 3;

/** Finds the header among a table's first rows, under any titles. */
export function findHeader(rows: Row[], merges: Merge[]): Header {
  const widest = Math.max(...rows.map(({ filled }) => filled));
  const isTitle = (row: Row) =>
    row.filled < widest && (hasCaption(row) || String(row.cells[0]).startsWith('# '));
  const usual = rows.map(({ filled }) => filled).sort((a, b) => a - b)[rows.length >> 1] ?? 0;
  const enough = Math.max(Math.min(widest, 2), Math.floor(usual / 2) + 1);
  let first = Math.max(
    rows.findIndex((row) => row.filled >= enough && !isTitle(row)),
    0,
  );
  // As in "Account, 12345678", above a short statement.
  if (rows[first]?.filled === 2 && rows[first]?.cells.some(isValue)) {
    const named = rows.findIndex((row) => row.filled > 2 && row.filled === widest);
    if (named > first && !rows[named]?.cells.some(isValue)) first = named;
  }

  first = belowTitles(rows, first);
  let last = first;
  while (last - first < MAX_HEADER_ROWS && continuesHeader(rows, last + 1)) last++;
  const lowest = rows[last] as Row;
  if (last === first && isData(lowest, rows[last + 1])) {
    // A header may leave half of its names blank.
    const above = rows[last - 1];
    const isHeader =
      above?.line === lowest.line - 1 &&
      above.filled > 1 &&
      !hasCaption(above) &&
      !above.cells.some(isValue) &&
      lowest.cells.some((cell, at) => isValue(cell) && above.cells[at]);
    return isHeader ? headerAt(rows, above.line) : { start: last, end: last, names: [] };
  }

  let start = last;
  let names = lowest.cells.map((cell) => String(cell ?? ''));
  for (let upper = rows[start - 1]; upper; upper = rows[start - 1]) {
    const isNext = upper.line + 1 === rows[start]?.line && last - start + 1 < MAX_HEADER_ROWS;
    const own = merges.filter(({ top }) => top === upper.line);
    if (!isNext || isTitle(upper) || !groups(upper, names, own)) break;
    names = withGroups(upper.cells, names, own);
    start--;
  }
  return { start, end: last + 1, names };
}

/** The header that a person or the workbook has named. With no such row, the table has none. */
export function headerAt(rows: Row[], line: number): Header {
  const start = rows.findIndex((row) => row.line === line);
  const names = rows[start]?.cells.map((cell) => String(cell ?? ''));
  return names ? { start, end: start + 1, names } : { start: 0, end: 0, names: [] };
}

/** A full row of text may stand above the titles. The header is then the one right above the records. */
function belowTitles(rows: Row[], first: number): number {
  const record = rows.findIndex(
    (row, at) => at > first && row.filled > 1 && row.cells.some(isValue),
  );
  const [upper, lower, between] = [
    rows[first],
    rows[record - 1],
    rows.slice(first + 1, record - 1),
  ];
  if (!upper || !lower || between.length === 0 || lower.filled < upper.filled || upper.filled < 2)
    return first;
  const headsValues = rows[record]?.cells.every(
    (cell, at) => !isValue(cell) || kindOf(lower.cells[at]) === 'text',
  );
  return headsValues && between.every(({ filled }) => filled * 2 <= lower.filled)
    ? record - 1
    : first;
}

/** A row of labels that fills gaps in the row above, with numbers or dates below it. */
function continuesHeader(rows: Row[], index: number): boolean {
  const [upper, row] = [rows[index - 1], rows[index]];
  if (!upper || !row || row.filled < 2 || row.cells.some(isValue)) return false;
  const fills = row.cells.some((cell, at) => cell !== null && (upper.cells[at] ?? null) === null);
  const repeats = new Set(upper.cells).size < upper.filled;
  const valueColumns = [...findValueColumns(rows.slice(index + 1, index + 20))];
  const headsValues = valueColumns.some((at) => kindOf(row.cells[at]) === 'text');
  const standsApart = row.line > upper.line + 1 && row.filled > upper.filled;
  return (fills || repeats) && (headsValues || standsApart);
}

/** Whether it is like the row below it. Years, or 1, 2, 3…, can head columns of numbers. */
function isData({ cells }: Row, below?: Row): boolean {
  if (!below || !cells.some(isValue)) return false;
  const numbers = cells.filter((cell) => kindOf(cell) === 'number').map(Number);
  const areYears = numbers.every((number) => /^(19|20)\d\d(0[1-9]|1[0-2])?$/.test(String(number)));
  const areCounted = numbers.length > 2 && numbers.every((number, at) => number === at + 1);
  if (numbers.length > 1 && (areYears || areCounted)) return false;
  return cells.every((cell, at) => {
    const kinds = [kindOf(cell), kindOf(below.cells[at])];
    return kinds[0] === kinds[1] || kinds.includes('empty');
  });
}

/** Whether `upper` names groups of the columns below it, and is not a title. */
function groups(upper: Row, names: string[], merges: Merge[]): boolean {
  const named = names.filter(Boolean);
  const startsAtEdge = upper.cells.findIndex((cell) => cell !== null) <= names.findIndex(Boolean);
  if (upper.filled === 1 && (startsAtEdge || merges.length === 0)) return false;
  return (
    merges.length > 0 ||
    new Set(named).size < named.length ||
    upper.cells.some((cell, at) => cell !== null && !names[at])
  );
}

/** Without merges to go by, as in CSV, a group reaches to the next one. */
function withGroups(upper: Cell[], names: string[], merges: Merge[]): string[] {
  const rightEnds = new Map(merges.map(({ left, right }) => [left, right]));
  let group = '';
  let reach = -1;
  return Array.from({ length: Math.max(upper.length, names.length) }, (_, at) => {
    const [cell = null, name = ''] = [upper[at], names[at]];
    if (cell !== null) {
      group = String(cell);

      reach = merges.length > 0 || !name ? (rightEnds.get(at) ?? at) : names.length;
    } else if (at > reach || !name) return name;
    return name && name !== group ? `${group} ${name}` : group;
  });
}
