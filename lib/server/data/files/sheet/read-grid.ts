import { makeTable } from '@/lib/core/data/reading/make-table';
import { note, shorten } from '@/lib/core/data/reading/notes';
import { findDecimalMark } from '@/lib/core/data/reading/parse-number';
import type { TableMark } from '@/lib/core/data/reading/read-column';
import { fileError } from '@/lib/core/errors/file';
import type { Localized } from '@/lib/core/i18n/locale';
import type { Correction, Corrections } from '@/lib/core/protocol/corrections';
import type { FileTable } from '../common/file-reading';
import { checkCount } from '../common/limits';
import {
  applyUnits,
  carryDown,
  fillMerged,
  headingColumns,
  type PlacedColumn,
} from './fill-labels';
import { findHeader, headerAt } from './find-header';
import { findTotals } from './find-totals';
import { findValueColumns, type Row, type Sheet, textOf } from './grid';
import { sortRows } from './sort-rows';
import { splitSideways } from './split-sideways';

const SAMPLE_ROWS = 100;
/** Spreadsheets separate by commas only where the point is the decimal mark. */
const MARK_BY_DELIMITER: Record<string, TableMark> = { ',': '.', ';': 'unknown' };

/** The tables in a sheet: usually one, but another may follow below an empty row, or stand beside it. */
export function readGrid(whole: Sheet, corrections: Corrections = {}): FileTable[] {
  const tables: FileTable[] = [];
  for (const [index, sheet] of splitSideways(whole).entries()) {
    if (index === 1) tables[0]?.notes.push(note('set-apart'));
    for (let [rows, isNewKind] = [sheet.rows, index > 0]; rows.length > 0; ) {
      checkCount('tables', tables.length + 1);
      const id = `${sheet.id ?? ''}:${rows[0]?.line}`;
      const { table, rest, isSplitByWorkbook } = readFirstTable(
        { ...sheet, rows, id },
        corrections[id],
      );
      tables.push({ ...table, isNewKind });
      [rows, isNewKind] = [rest, index > 0 || isSplitByWorkbook === true];
    }
  }
  return tables;
}

function readFirstTable(sheet: Sheet, correction?: Correction) {
  const { rows, merges = [], delimiter, id = '' } = sheet;
  const header = chooseHeader(sheet, correction?.header);
  const columnCount = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  checkCount('cells', columnCount * rows.length);
  const sample = rows.slice(header.end, header.end + SAMPLE_ROWS);
  const valueColumns = findValueColumns(
    sample.filter(({ filled }) => filled > 1 || columnCount === 1),
  );

  const { records, others, ...end } = sortRows(sheet, header, valueColumns);
  const { totals, doubted, notes } = findTotals(records, valueColumns, header.names);
  for (const row of totals.keys()) others.set(row, 'total');
  const own = rows.slice(0, rows.length - end.rest.length);
  const isHeader = (at: number) => at >= header.start && at < header.end;
  const [kept, dropped] = [new Set(correction?.keep), new Set(correction?.drop)];
  for (const [at, row] of correction ? own.entries() : []) {
    if (kept.has(row.line)) others.delete(row);
    if (dropped.has(row.line) && !isHeader(at)) others.set(row, 'chosen');
  }
  const body = own.filter((row, at) => !isHeader(at) && !others.has(row));
  checkCount('rows', body.length);
  if (correction) {
    // What was said of a row no longer holds once a person has decided it.
    const decided = doubted.map(({ line }) => kept.has(line) || dropped.has(line));
    notes.splice(0, notes.length, note('corrected'), ...notes.filter((_, at) => !decided[at]));
  }
  if (header.names.length === 0) notes.push(note('no-header'));
  if (delimiter && correction?.header === undefined)
    notes.push(...checkWidths(body, header.names.length || columnCount));

  const mark =
    findDecimalMark(sample.flatMap(({ cells }) => cells.filter((_, at) => valueColumns.has(at)))) ??
    MARK_BY_DELIMITER[delimiter ?? ''] ??
    'likely-point';
  const lines = body.map(({ line }) => line);
  const columns: PlacedColumn[] = [];
  for (let place = 0; place < columnCount; place++) {
    const cells = body.map((row) => row.cells[place] ?? null);
    if (!header.names[place] && cells.every((cell) => cell === null)) continue;
    const name = shorten(header.names[place] || `column_${columns.length + 1}`);
    const column = {
      name,
      cells,
      place,
      sheet: { lines, mark },
      chosen: correction?.types?.[place],
    };
    notes.push(
      ...fillMerged(column, body, own.slice(header.end), merges),
      ...applyUnits(column, body),
    );
    columns.push(column);
  }
  const headings = [...others].flatMap(([row, reason]) =>
    reason === 'heading' || (reason === 'total' && totals.get(row)) ? row : [],
  );
  const grouped = headingColumns(headings, body, columns);
  notes.push(...grouped.notes, ...carryDown(columns, body));

  const leftOut = [...others].map(([row, reason]) => ({
    line: row.line,
    reason,
    text: shorten(textOf(row), 1000),
  }));
  leftOut.sort((a, b) => a.line - b.line);
  const listed = new Set([
    ...own.slice(0, 12),
    ...[...others.keys()].slice(0, 200),
    ...doubted.slice(0, 50),
    ...own.slice(-3),
    ...own.filter(({ line }) => kept.has(line)),
  ]);
  const layout = {
    id,
    header: header.end > header.start ? (own[header.end - 1]?.line ?? 0) : 0,
    places: columns.map(({ place }) => place),
    rows: [...listed]
      .sort((a, b) => a.line - b.line)
      .map((row) => ({
        line: row.line,
        text: shorten(textOf(row), 100),
        isKept: !others.has(row) && !own.slice(header.start, header.end).includes(row),
      })),
  };
  const table = makeTable([...columns, ...grouped.added]);
  return { table: { ...table, layout, leftOut, notes: [...notes, ...table.notes] }, ...end };
}

/** A person's word comes first. The workbook's counts where its table begins right below the titles. */
function chooseHeader({ rows, merges = [], defined = [] }: Sheet, chosen?: number) {
  if (chosen !== undefined) return headerAt(rows, chosen);
  const found = findHeader(rows.slice(0, SAMPLE_ROWS), merges);
  const [first, last] = [rows[0]?.line ?? 0, rows[found.end]?.line ?? 0];
  const range = defined.find(({ top }) => top >= first && top <= last);
  return range ? headerAt(rows, range.top) : found;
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
