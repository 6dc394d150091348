import { kindOf } from '@/lib/core/data/reading/cell-kind';
import type { LeftOutRow } from '@/lib/core/protocol/file-preview';
import type { Header } from './find-header';
import type { Row, Sheet } from './grid';
import { hasCaption, isValue } from './grid';
import { isTotalLabel } from './total-labels';

const FOOTER_ROWS = 10;
const UNIT =
  /^([(（[].{1,20}[)）\]]|\p{Sc}|%|[万千]?元|[件个吨台人]|USD|EUR|CNY|RMB|pcs|kg|units?)$/iu;
const REMARK = /^(#|\*|-{3}|注|备注|说明|(数据)?来源|(notes?|source|page \d+)\b|\(?\d+ rows)/i;

/** Tells a table's records from the titles and notes around them, and from the next table's rows. */
export function sortRows(
  { rows, merges = [], delimiter, defined = [] }: Sheet,
  header: Header,
  valueColumns: Set<number>,
) {
  const headerRows = rows.slice(header.start, header.end);
  const hasColumns = (rows[header.start]?.filled ?? 0) > 1 || headerRows.length > 1;
  const followsGap = (index: number) => (rows[index]?.line ?? 0) > (rows[index - 1]?.line ?? 0) + 1;
  const isDoubleSpaced = [1, 2, 3].every((offset) => followsGap(header.end + offset));
  const mergedLines = new Set(
    merges.flatMap(({ top, left, right }) => (right > left ? [top] : [])),
  );

  const records: Row[] = [];
  const others = new Map<Row, LeftOutRow['reason']>(
    rows.slice(0, header.start).map((row) => [row, 'title']),
  );
  const headings = findHeadings(rows, header, valueColumns, hasColumns);
  const tops = new Set(defined.map(({ top }) => top));
  const bottom = defined.find(({ top }) => top === headerRows.at(-1)?.line)?.bottom ?? Infinity;
  let isApart = false;
  for (let index = header.end; index < rows.length; index++) {
    const row = rows[index] as Row;
    isApart ||= !isDoubleSpaced && records.length > 0 && followsGap(index);
    const repeatsHeader = headerRows.some(({ cells }) =>
      cells.every((cell, at) => cell === row.cells[at]),
    );
    const spansTable = delimiter
      ? row.cells.length * 2 <= header.names.length
      : mergedLines.has(row.line);
    const isFooter =
      index >= rows.length - FOOTER_ROWS && closesTable(row, records.at(-1), valueColumns);

    if (repeatsHeader || (index === header.end && givesUnits(row, valueColumns))) {
      others.set(row, 'header');
    } else if (hasColumns && isApart && headsTable(row, rows[index + 1], valueColumns)) {
      return { records, others, rest: rows.slice(index) };
    } else if (tops.has(row.line) && records.length > 0) {
      return { records, others, rest: rows.slice(index), isSplitByWorkbook: true };
    } else if (row.line > bottom && !row.cells.some(isValue)) {
      others.set(row, 'note');
    } else if (headings.has(row)) {
      others.set(row, 'heading');
    } else if (hasColumns && isRemark(row, valueColumns, isApart || spansTable || isFooter)) {
      others.set(row, 'note');
    } else {
      records.push(row);
      isApart = false;
    }
  }
  return { records, others, rest: [] };
}

/** Rows of one label, each above its own records, from the first record on. */
function findHeadings(
  rows: Row[],
  { end }: Header,
  valueColumns: Set<number>,
  hasColumns: boolean,
): Set<Row> {
  const isLabel = (row?: Row) => {
    const cell = row?.filled === 1 ? row.cells.find((one) => one !== null) : null;
    return (
      typeof cell === 'string' &&
      kindOf(cell) !== 'number' &&
      !REMARK.test(cell) &&
      !isTotalLabel(cell)
    );
  };
  if (!hasColumns || valueColumns.size === 0 || !isLabel(rows[end])) return new Set();
  const body = rows.slice(
    end,
    rows.findLastIndex(({ filled, cells }) => filled > 1 && cells.some(isValue)),
  );
  const headings = body.filter(isLabel);
  return new Set(headings.length > 1 && headings.length <= (body.length + 1) * 0.6 ? headings : []);
}

const labelsIn = ({ cells }: Row, valueColumns: Set<number>) =>
  cells.filter((cell, at) => valueColumns.has(at) && kindOf(cell) === 'text');

/** Labels where this table has values, and values below them. */
function headsTable(row: Row, below: Row | undefined, valueColumns: Set<number>): boolean {
  return (
    row.filled > 1 &&
    labelsIn(row, valueColumns).length > 0 &&
    !row.cells.some(isValue) &&
    !hasCaption(row) &&
    Boolean(below?.cells.some(isValue))
  );
}

/** Units or a second set of names, where the rows below have numbers and dates. */
function givesUnits(row: Row, valueColumns: Set<number>): boolean {
  const labels = labelsIn(row, valueColumns);
  return (
    !row.cells.some(isValue) &&
    (new Set(labels).size > 1 || labels.some((label) => UNIT.test(String(label))))
  );
}

/** A note or a heading. One of several cells must stand out from the records around it. */
function isRemark(row: Row, valueColumns: Set<number>, standsOut: boolean): boolean {
  const { cells, filled } = row;
  if (filled > 1) {
    if (!standsOut || cells.some(isTotalLabel)) return false;
    const hasValue = [...valueColumns].some((at) => isValue(cells[at]));
    const isCutShort = cells.length <= Math.max(...valueColumns);
    // As in "Closing balance" under the dates.
    const isMisplaced =
      valueColumns.has(0) && kindOf(cells[0]) === 'text' && filled * 2 <= cells.length;
    const isCaption = hasCaption(row) && (isCutShort || !hasValue) && valueColumns.size > 0;
    return isMisplaced || isCaption || /[:：]$/.test(String(cells[0]));
  }
  const at = cells.findIndex((cell) => cell !== null);
  return (
    kindOf(cells[at]) === 'text' &&
    (standsOut || valueColumns.has(at) || hasCaption(row) || REMARK.test(String(cells[at])))
  );
}

/** It follows a total, or is a line for signatures. */
function closesTable(row: Row, above: Row | undefined, valueColumns: Set<number>): boolean {
  return (
    above?.cells.some(isTotalLabel) || (hasCaption(row) && labelsIn(row, valueColumns).length > 0)
  );
}
