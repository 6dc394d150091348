import { makeTable } from '@/lib/core/data/make-table';
import { namesIdentifier } from '@/lib/core/data/table';
import { fileError } from '@/lib/core/errors/file';
import type { Localized } from '@/lib/core/i18n/locale';
import type { LeftOutRow } from '@/lib/core/protocol/file-preview';
import type { FileTable } from './file-reading';
import { findHeader } from './find-header';
import { findTotals, isTotalLabel } from './find-totals';
import {
  findValueColumns,
  type Grid,
  hasCaption,
  isValue,
  kindOf,
  type Merge,
  type Row,
} from './grid';
import { checkCount } from './limits';
import { note, shorten } from './notes';
import { findDecimalMark } from './parse-number';
import { type RawColumn, readColumn } from './read-column';
import type { Steps } from './steps';

const SAMPLE_ROWS = 100;
const REMARK = /^(#|\*|-{3}|注|备注|说明|(数据)?来源|(notes?|source|page \d+)\b|\(?\d+ rows)/i;
const NAMES_PERIOD = /year|month|week|年|月份|周|序号/i;

/** The tables in a sheet: usually one, but another may follow below an empty row. */
export function* readGrid(grid: Grid): Steps<FileTable[]> {
  const tables: FileTable[] = [];
  for (let rows = grid.rows; rows.length > 0; ) {
    checkCount('tables', tables.length + 1);
    const { table, rest } = yield* readFirstTable({ ...grid, rows });
    tables.push(table);
    rows = rest;
  }
  return tables;
}

function* readFirstTable({ rows, merges = [], delimiter }: Grid) {
  const header = findHeader(rows.slice(0, SAMPLE_ROWS), merges);
  const headerRows = rows.slice(header.start, header.end);
  const sample = rows.slice(header.end, header.end + SAMPLE_ROWS);
  const valueColumns = findValueColumns(sample);
  const notes = headerRows.length === 0 ? [note('no-header')] : [];
  const leftOut: LeftOutRow[] = [];
  const leaveOut = ({ line, cells }: Row, reason: LeftOutRow['reason']) =>
    leftOut.push({
      line,
      reason,
      text: shorten(cells.filter((cell) => cell !== null).join(' · ')),
    });
  for (const row of rows.slice(0, header.start)) leaveOut(row, 'title');

  const width = (rows[header.end - 1] ?? rows[0])?.cells.length ?? 0;
  const hasColumns = (rows[header.start]?.filled ?? 0) > 1 || headerRows.length > 1;
  const followsGap = (index: number) => (rows[index]?.line ?? 0) > (rows[index - 1]?.line ?? 0) + 1;
  const isSpacedOut = sample.length > 2 && sample.every((_, at) => followsGap(header.end + at));
  let body: Row[] = [];
  let end = header.end;
  for (let isApart = false; end < rows.length; end++) {
    const row = rows[end] as Row;
    isApart ||= !isSpacedOut && body.length > 0 && followsGap(end);
    if (headerRows.some(({ cells }) => cells.every((cell, at) => cell === row.cells[at]))) {
      leaveOut(row, 'header');
    } else if (hasColumns && isApart && headsTable(row, rows[end + 1], valueColumns)) break;
    else if (hasColumns && isRemark(row, valueColumns, isApart)) leaveOut(row, 'note');
    else {
      body.push(row);
      isApart = false;
    }
    if (end % 2000 === 0) yield;
  }

  const { totals, notes: totalNotes } = yield* findTotals(body, valueColumns);
  for (const row of totals) leaveOut(row, 'total');
  body = body.filter((row) => !totals.has(row));
  checkCount('rows', body.length);
  notes.push(...totalNotes);
  if (delimiter) notes.push(...checkWidths(body, width));

  const lines = body.map(({ line }) => line);
  const columnCount = body.reduce((most, { cells }) => Math.max(most, cells.length), width);
  checkCount('cells', columnCount * body.length);
  // A semicolon is what spreadsheets write where the comma may be the decimal mark.
  const mark =
    findDecimalMark(sample.flatMap(({ cells }) => cells.filter((_, at) => valueColumns.has(at)))) ??
    (delimiter === ';' ? undefined : '.');
  const mergesByColumn = new Map<number, Merge[]>();
  for (const merge of merges) {
    if (merge.bottom === merge.top) continue;
    if (!mergesByColumn.get(merge.left)?.push(merge)) mergesByColumn.set(merge.left, [merge]);
  }

  const columns = [];
  for (let at = 0; at < Math.max(columnCount, header.names.length); at++) {
    const cells = body.map((row) => row.cells[at] ?? null);
    if (!header.names[at] && cells.every((cell) => cell === null)) continue;
    const name = shorten(header.names[at] || `column_${columns.length + 1}`);
    const column = { name, cells, lines };
    notes.push(...fillMerged(column, mergesByColumn.get(at) ?? []));
    yield;
    const { notes: own, ...read } = yield* readColumn(column, mark);
    notes.push(...own);
    columns.push({ name, ...read });
    yield;
  }
  leftOut.sort((a, b) => a.line - b.line);
  return { table: { ...makeTable(columns), leftOut, notes }, rest: rows.slice(end) };
}

/** Labels where this table has values, and values below them. */
function headsTable(row: Row, below: Row | undefined, valueColumns: Set<number>): boolean {
  return (
    row.filled > 1 &&
    row.cells.some((cell, at) => valueColumns.has(at) && kindOf(cell) === 'text') &&
    !row.cells.some(isValue) &&
    !hasCaption(row) &&
    Boolean(below?.cells.some(isValue))
  );
}

/** A row that holds no value where the table has them, and reads like a note or a heading. */
function isRemark(row: Row, valueColumns: Set<number>, isApart: boolean): boolean {
  const { cells, filled } = row;
  if (filled > 1 && valueColumns.size === 0) return false;
  for (const at of valueColumns) {
    if (isValue(cells[at]))
      return String(cells[0]).endsWith(':') && isApart && !cells.some(isTotalLabel);
  }
  if (filled > 1) return hasCaption(row) && (isApart || filled < cells.length);
  const at = cells.findIndex((cell) => cell !== null);
  return (
    kindOf(cells[at]) === 'text' &&
    (valueColumns.has(at) || isApart || hasCaption(row) || REMARK.test(String(cells[at])))
  );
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
function fillMerged({ name, cells, lines }: RawColumn, merges: Merge[]): Localized[] {
  const bottoms = new Map(merges.map(({ top, bottom }) => [top, bottom]));
  const isLabel = namesIdentifier(name) || NAMES_PERIOD.test(name);
  const done = new Set<'merged-text' | 'merged-number'>();
  for (let at = 0; at < cells.length && bottoms.size > 0; at++) {
    const [cell = null, bottom] = [cells[at], bottoms.get(lines[at] ?? 0)];
    if (bottom === undefined || cell === null) continue;
    const repeats = isLabel || kindOf(cell) !== 'number';
    done.add(repeats ? 'merged-text' : 'merged-number');
    while ((lines[at + 1] ?? Number.POSITIVE_INFINITY) <= bottom)
      cells[++at] = repeats ? cell : null;
  }
  return [...done].map((kind) => note(kind, { column: name }));
}
