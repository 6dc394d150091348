import Papa from 'papaparse';
import { AppError } from '@/lib/core/errors/app-error';
import { fileError } from '@/lib/core/errors/file';
import type { Corrections } from '@/lib/core/protocol/corrections';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import type { FileTable } from '../common/file-reading';
import { checkCount, SPARE_ROWS } from '../common/limits';
import { addRow, isValue, type Row } from './grid';
import { readGrid } from './read-grid';

/** The rarer in ordinary text, the earlier: the first wins a tie. */
const DELIMITERS = ['\t', ';', '|', ',', '，'];
const CHUNK_LENGTH = 2 ** 17;
const MAX_ROW_LENGTH = 2 * MEGABYTE;
/** Excel's way to name the delimiter. */
const DECLARATION = /^"?sep=(.)"?(?=\n)/i;

/** `text` has only \n for line ends. */
export function readDelimited(text: string, corrections?: Corrections): FileTable[] {
  const delimiter = DECLARATION.exec(text)?.[1] ?? findDelimiter(text).delimiter;
  const source = withPlainQuotes(text.replace(DECLARATION, ''), delimiter);
  const rows: Row[] = [];
  let line = 0;
  let cellCount = 0;

  for (let start = 0, length = CHUNK_LENGTH; start < source.length; ) {
    const isLast = start + length >= source.length;
    const { data, errors, meta } = parse(source.slice(start, start + length), delimiter, isLast);
    const fault = errors.find(({ row = 0 }) => row < data.length);
    const isStuck = !isLast && data.length === 0;
    if (fault)
      throw fileError('attachment-open-quote', { values: { line: line + (fault.row ?? 0) + 1 } });
    if (isStuck && length >= MAX_ROW_LENGTH && !source.slice(start, start + length).includes('"'))
      throw fileError('attachment-too-complex');
    for (const cells of data) {
      checkCount('columns', cells.findLastIndex(Boolean) + 1);
      cellCount += cells.length;
      addRow(rows, ++line, cells);
    }
    checkCount('cells', cellCount);
    checkCount('rows', rows.length - SPARE_ROWS);
    start = isLast ? source.length : start + meta.cursor;
    length = isStuck ? length * 2 : CHUNK_LENGTH;
  }
  return readGrid({ rows, delimiter }, corrections);
}

/**
 * Writes three habits of exports as standard CSV: a space before a quoted field, a field that only
 * begins with a quoted word, and ="…" around text. Around digits that stays, as it marks a code.
 */
function withPlainQuotes(text: string, delimiter: string): string {
  const mark = delimiter.replace(/[\\^\]|.*+?$()[{}-]/, '\\$&').replace('\\-', '\\x2d');
  const end = `(?=${mark}|\\n|$)`;
  if (!new RegExp(`(?:^|${mark})(?: +"|="|"[^"\\n]*"[^"${mark}\\n])`, 'm').test(text)) return text;
  const field = new RegExp(
    `(?<=^|${mark}|\\n)(?:(?: *|=(?!"\\d*"))("[^"]*(?:""[^"]*)*") *${end}|("[^"${mark}\\n]*"[^${mark}\\n]*))`,
    'g',
  );
  return text.replace(field, (_, quoted, begun) => quoted ?? `"${begun.replaceAll('"', '""')}"`);
}

/** A tool's answer as a table, if it is surely one, with nothing around it. */
export function readDelimitedText(text: string): FileTable | undefined {
  if (!isSurelyTable(withPlainLineEnds(text.slice(0, CHUNK_LENGTH + 1)))) return undefined;
  try {
    const tables = readDelimited(withPlainLineEnds(text));
    return tables.length === 1 ? tables[0] : undefined;
  } catch (error) {
    if (error instanceof AppError) return undefined;
    throw error;
  }
}

/** One page of CSV. The first has to be surely a table, and a later one may be as short as its header. */
export function readCsvRecords(given: string, isLater: boolean) {
  const text = withPlainLineEnds(given);
  if (!isLater && !isSurelyTable(text)) return undefined;
  const { data, meta } = Papa.parse(text, {
    header: true,
    skipEmptyLines: true,
    delimiter: findDelimiter(text).delimiter,
  });
  return (meta.fields?.length ?? 0) > 1 ? data : undefined;
}

export const withPlainLineEnds = (text: string) =>
  text.replace(/^\uFEFF/, '').replace(/\r\r?\n|\r/g, '\n');

/** Prose and logs have commas too, but no row of short, distinct names above rows of its width. */
export function isSurelyTable(text: string): boolean {
  const { rows, delimiter } = findDelimiter(text);
  const [names = [], ...body] = rows;
  const isName = (name: string) =>
    /^[^\s{[<].{0,39}$/.test(name) && !/[.。!?！？:：;{(=]$/.test(name);
  return (
    delimiter !== '，' &&
    names.length > 1 &&
    new Set(names).size === names.length &&
    names.every((name) => isName(name) && !isValue(name)) &&
    body.every((cells) => cells.length === names.length) &&
    (body.length > 2 || body.some((cells) => cells.some(isValue)))
  );
}

/** The delimiter that splits the most rows into the same number of cells. */
function findDelimiter(text: string) {
  const sample = text.slice(0, CHUNK_LENGTH);
  const tries = DELIMITERS.map((delimiter) => {
    const rows = parse(sample, delimiter, sample === text)
      .data.filter((cells) => cells.length > 1 || cells[0])
      .slice(0, 200);
    const counts = new Map<number, number>();
    for (const { length } of rows)
      if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
    const agreeing = Math.max(0, ...counts.values());
    // Exports put a tab beside a comma to keep a spreadsheet from reading a code as a number.
    const guardsCodes =
      delimiter === '\t' && !/[^,"\n\t]\t+[^,"\n\t]/.test(sample) && /\t"?,|,"?\t/.test(sample);
    const isLikely = delimiter === ',' || (!guardsCodes && agreeing > Math.max(1, rows.length / 4));
    return { delimiter, rows, score: isLikely ? agreeing : -1 };
  });
  return tries.reduce((best, one) => (one.score > best.score ? one : best));
}

/** Unless it is the last, a chunk's unfinished row is left for the next. */
function parse(chunk: string, delimiter: string, isLast: boolean): Papa.ParseResult<string[]> {
  return new Papa.Parser({ delimiter, newline: '\n' }).parse(chunk, 0, !isLast);
}
