import { type Cell, namesIdentifier } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';
import { fromDayCount } from './cell-format';
import { kindOf, PLACEHOLDER } from './grid';
import { type NoteName, note } from './notes';
import { type DateOrder, parseDate, SHORT_DATE } from './parse-date';
import { type DecimalMark, findDecimalMark, parseNumber } from './parse-number';
import type { Steps } from './steps';

export interface RawColumn {
  name: string;
  cells: Cell[];
  lines: number[];
}

interface ReadColumn {
  cells: Cell[];
  type?: 'text';
  notes: Localized[];
}

/** What the rest of the table says about a number such as 1.234, if its own column doesn't. */
export type TableMark = DecimalMark | 'likely-point' | 'unknown';

const SAMPLE_SIZE = 200;
const NAMES_DATE = /(?<![a-z])[dD](ate|ay)(?![a-z])|Date$|DATE|日期/;
/** As 1.42e-14 is written out: too many places for a decimal column, so it is one of floats. */
const TINY = /^-?0\.0{6}\d{14}/;
/** How exports keep a spreadsheet from dropping a code's zeros. */
const GUARDED_CODE = /^(?:="(.*)"|['`](\d+))$/;

/**
 * Rewrites a column's numbers or dates in the form that `makeTable` knows. It is all of them or
 * none: a cell that doesn't fit keeps the column as text, with a note that names it.
 */
export function* readColumn(column: RawColumn, tableMark: TableMark): Steps<ReadColumn> {
  const filled = column.cells.filter((cell) => cell !== null);
  const stride = Math.ceil(filled.length / SAMPLE_SIZE);
  const sample = filled.filter((_, at) => at % stride === 0);
  const kinds = sample.map(kindOf).filter((kind) => kind !== 'empty');
  const mostly = (kind: string) =>
    kinds.length > 0 && kinds.filter((own) => own === kind).length * 2 >= kinds.length;
  const find = (pattern: RegExp) => column.cells.findIndex((cell) => pattern.test(String(cell)));

  if (namesIdentifier(column.name)) {
    const rounded = find(/^\d(\.\d+)?E\+\d\d$/i);
    return asText(column, rounded < 0 ? [] : [noteOn(column, 'lost-digits', rounded)]);
  }
  if (mostly('date')) return yield* readDates(column);
  if (NAMES_DATE.test(column.name) && mostly('number')) {
    const cells = column.cells.map((cell) => (cell === null ? null : readDayNumber(String(cell))));
    if (cells.every((cell) => cell !== undefined)) {
      const first = cells.findIndex(Boolean);
      return { cells, notes: [noteOn(column, 'read-as', first, { read: cells[first] })] };
    }
  }
  if (mostly('number')) {
    if (find(/^0\d+$/) >= 0) return asText(column);
    return yield* readNumbers(column, tableMark);
  }
  if (sample.length > 0 && sample.every((cell) => SHORT_DATE.test(String(cell)))) {
    return asText(column, [noteOn(column, 'unclear-date', find(SHORT_DATE))]);
  }
  if (filled.length > 0 && filled.every((cell) => /^(true|false)$/i.test(String(cell)))) {
    const cells = column.cells.map((cell) => (cell === null ? null : /^t/i.test(String(cell))));
    return { cells, notes: [] };
  }
  return asText(column);
}

/** 20240105, or a spreadsheet's count of days between 1982 and 2064 that has lost its format. */
function readDayNumber(text: string): string | undefined {
  if (/^[3-5]\d{4}(\.\d+)?$/.test(text)) return fromDayCount(Number(text));
  return parseDate(text.replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, '$1-$2-$3'), 'day-first');
}

function* readNumbers(column: RawColumn, tableMark: TableMark): Steps<ReadColumn> {
  const evidence = findDecimalMark(column.cells) ?? tableMark;
  const mark = evidence === ',' ? ',' : '.';
  const findText = (pattern: RegExp) =>
    column.cells.findIndex((cell) => typeof cell === 'string' && pattern.test(cell));
  const unclear = evidence === 'unknown' ? findText(/\d[.,]\d/) : -1;
  if (unclear >= 0) return asText(column, [noteOn(column, 'unclear-mark', unclear)]);

  let unit: string | undefined;
  let hasBareNumber = false;
  let misfit: NoteName = 'not-number';
  const read = yield* convert(column, (cell) => {
    const number = parseNumber(cell, mark);
    if (!number) return undefined;
    unit ??= number.unit;
    hasBareNumber ||= !number.unit && typeof cell === 'string' && Number(number.plain) !== 0;
    // Among percentages, a bare 5 could be 5% or 500%.
    if ((number.unit ?? unit) === unit && !(unit === '%' && hasBareNumber)) return number.plain;
    misfit = 'mixed-units';
    return undefined;
  });
  if (typeof read === 'number') return asText(column, [noteOn(column, misfit, read)]);

  const firstChanged = (pattern: RegExp) =>
    column.cells.findIndex(
      (cell, at) =>
        typeof cell === 'string' && read.cells[at] && cell !== read.cells[at] && pattern.test(cell),
    );
  const comma = mark === ',' ? firstChanged(/,/) : -1;
  const example = unit ? firstChanged(/[^\d.,() -]/) : comma < 0 ? firstChanged(/./) : -1;
  for (const [name, at] of [
    ['decimal-comma', comma],
    ['read-as', example],
    ['assumed-point', evidence === 'likely-point' ? findText(/\d\.\d/) : -1],
  ] as const) {
    if (at >= 0) read.notes.push(noteOn(column, name, at, { read: read.cells[at] }));
  }
  const hasTiny = read.cells.some((cell) => typeof cell === 'string' && TINY.test(cell));
  return hasTiny ? { ...read, cells: read.cells.map((cell) => cell && Number(cell)) } : read;
}

function* readDates(column: RawColumn): Steps<ReadColumn> {
  const inOrder = (order: DateOrder) => {
    const known = new Map<Cell, string | undefined>();
    return convert(column, (cell) => {
      if (!known.has(cell)) known.set(cell, parseDate(cell, order));
      return known.get(cell);
    });
  };
  const dayFirst = yield* inOrder('day-first');
  const yearLast = column.cells.findIndex((cell) => /^\d\d?[-/]\d/.test(String(cell)));
  const monthFirst = yearLast < 0 ? dayFirst : yield* inOrder('month-first');

  if (typeof dayFirst !== 'number' && typeof monthFirst !== 'number') {
    const unclear = dayFirst.cells.findIndex((cell, at) => cell !== monthFirst.cells[at]);
    return unclear < 0 ? dayFirst : asText(column, [noteOn(column, 'unclear-date', unclear)]);
  }
  const read = typeof dayFirst === 'number' ? monthFirst : dayFirst;
  if (typeof read === 'number') {
    return asText(column, [noteOn(column, 'not-date', Math.max(read, dayFirst as number))]);
  }
  read.notes.push(noteOn(column, 'read-as', yearLast, { read: read.cells[yearLast] }));
  return read;
}

/** The converted column, or the index of the first cell that doesn't fit. */
function* convert(
  column: RawColumn,
  parse: (cell: Cell) => string | undefined,
): Steps<ReadColumn | number> {
  const cells: Cell[] = [];
  const missing: number[] = [];
  for (let at = 0; at < column.cells.length; at++) {
    const cell = column.cells[at] ?? null;
    const parsed = cell === null ? null : parse(cell);
    if (parsed === undefined) {
      if (!PLACEHOLDER.test(String(cell))) return at;
      missing.push(at);
    }
    cells.push(parsed ?? null);
    if (at % 2000 === 0) yield;
  }
  const [first] = missing;
  const count = missing.length;
  return {
    cells,
    notes: first === undefined ? [] : [noteOn(column, 'read-as-empty', first, { count })],
  };
}

function asText({ cells }: RawColumn, notes: Localized[] = []): ReadColumn {
  const texts = cells.map((cell) => {
    if (typeof cell === 'string') return cell.replace(GUARDED_CODE, '$1$2');
    return cell === null ? null : (parseNumber(cell, '.')?.plain ?? String(cell));
  });
  return { cells: texts, type: 'text', notes };
}

function noteOn({ name, cells, lines }: RawColumn, kind: NoteName, at: number, more = {}) {
  return note(kind, { column: name, value: cells[at], line: lines[at], ...more });
}
