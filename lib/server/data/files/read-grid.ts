import { kindOf } from '@/lib/core/data/reading/cell-kind';
import { makeTable } from '@/lib/core/data/reading/make-table';
import { note, shorten } from '@/lib/core/data/reading/notes';
import { findDecimalMark } from '@/lib/core/data/reading/parse-number';
import type { RawColumn, TableMark } from '@/lib/core/data/reading/read-column';
import { holdsCodes } from '@/lib/core/data/table';
import { fileError } from '@/lib/core/errors/file';
import type { Localized } from '@/lib/core/i18n/locale';
import type { FileTable } from './file-reading';
import { findHeader } from './find-header';
import { findTotals } from './find-totals';
import type { Merge, Row, Sheet } from './grid';
import { findValueColumns } from './grid';
import { checkCharacters, checkCount } from './limits';
import { sortRows } from './sort-rows';

const SAMPLE_ROWS = 100;
/** Spreadsheets separate by commas only where the point is the decimal mark. */
const MARK_BY_DELIMITER: Record<string, TableMark> = { ',': '.', ';': 'unknown' };
const NAMES_PERIOD = /year|month|week|年|月份|周|序号/i;

/** The tables in a sheet: usually one, but another may follow below an empty row. */
export function readGrid(grid: Sheet): FileTable[] {
  const tables: FileTable[] = [];
  for (let rows = grid.rows; rows.length > 0; ) {
    checkCount('tables', tables.length + 1);
    const { table, rest } = readFirstTable({ ...grid, rows });
    tables.push(table);
    rows = rest;
  }
  return tables;
}

function readFirstTable(grid: Sheet) {
  const { rows, merges = [], delimiter } = grid;
  const header = findHeader(rows.slice(0, SAMPLE_ROWS), merges);
  const columnCount = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  checkCount('cells', columnCount * rows.length);
  const sample = rows.slice(header.end, header.end + SAMPLE_ROWS);
  const valueColumns = findValueColumns(sample);

  const { records, others, rest } = sortRows(grid, header, valueColumns);
  const { totals, notes } = findTotals(records, valueColumns);
  for (const row of totals) others.set(row, 'total');
  const body = records.filter((row) => !totals.has(row));
  checkCount('rows', body.length);
  if (header.names.length === 0) notes.push(note('no-header'));
  if (delimiter) notes.push(...checkWidths(body, header.names.length || columnCount));

  const lines = body.map(({ line }) => line);
  const mark =
    findDecimalMark(sample.flatMap(({ cells }) => cells.filter((_, at) => valueColumns.has(at)))) ??
    MARK_BY_DELIMITER[delimiter ?? ''] ??
    'likely-point';
  const mergesByColumn = new Map<number, Merge[]>();
  for (const merge of merges) {
    if (merge.bottom === merge.top) continue;
    if (!mergesByColumn.get(merge.left)?.push(merge)) mergesByColumn.set(merge.left, [merge]);
  }

  const columns: RawColumn[] = [];
  for (let at = 0; at < columnCount; at++) {
    const cells = body.map((row) => row.cells[at] ?? null);
    if (!header.names[at] && cells.every((cell) => cell === null)) continue;
    const name = shorten(header.names[at] || `column_${columns.length + 1}`);
    const column = { name, cells, sheet: { lines, mark } };
    notes.push(...fillMerged(column, lines, mergesByColumn.get(at) ?? []));
    columns.push(column);
  }
  const leftOut = [...others].map(([{ line, cells }, reason]) => {
    return { line, reason, text: shorten(cells.filter((cell) => cell !== null).join(' · ')) };
  });
  leftOut.sort((a, b) => a.line - b.line);
  const table = makeTable(columns);
  return { table: { ...table, leftOut, notes: [...notes, ...table.notes] }, rest };
}

/** A value past the header's end means that a separator inside a value has split it. */
function checkWidths(rows: Row[], expected: number): Localized[] {
  const long = rows.find(({ cells }) => cells.findLastIndex((cell) => cell !== null) >= expected);
  if (long) {
    const values = { line: long.line, found: long.cells.length, expected };
    throw fileError('attachment-ragged-row', { values });
  }
  const usual = Math.min(expected, rows[0]?.cells.length ?? 0);
  const short = rows.find(({ cells }) => cells.length < usual);
  return short ? [note('short-row', { line: short.line })] : [];
}

/** A label merged over several rows belongs to each. An amount must still count once. */
function fillMerged({ name, cells }: RawColumn, lines: number[], merges: Merge[]): Localized[] {
  const bottoms = new Map(merges.map(({ top, bottom }) => [top, bottom]));
  const isLabel = holdsCodes({ name, cells }) || NAMES_PERIOD.test(name);
  let characters = 0;
  const done = new Set<'merged-text' | 'merged-number'>();
  for (let at = 0; at < cells.length && bottoms.size > 0; at++) {
    const [cell = null, bottom] = [cells[at], bottoms.get(lines[at] ?? 0)];
    if (bottom === undefined || cell === null) continue;
    const repeats = isLabel || kindOf(cell) !== 'number';
    if (repeats) characters += String(cell).length * (bottom - (lines[at] ?? 0));
    checkCharacters(characters);
    done.add(repeats ? 'merged-text' : 'merged-number');
    while ((lines[at + 1] ?? Number.POSITIVE_INFINITY) <= bottom)
      cells[++at] = repeats ? cell : null;
  }
  return [...done].map((kind) => note(kind, { column: name }));
}
