import type { Cell } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';
import { isExactNumber } from '@/lib/core/json/quote-inexact';
import type { ChosenType, Column } from '../table';
import { holdsCodes, isNumeric, typeOfSql } from '../table';
import { kindOf, PLACEHOLDER } from './cell-kind';
import { type NoteName, note } from './notes';
import { type DateOrder, fromDayCount, parseDate, SHORT_DATE } from './parse-date';
import { type DecimalMark, findDecimalMark, parseNumber } from './parse-number';
import { plainType } from './plain-type';

export interface RawColumn {
  name: string;
  cells: Cell[];
  /** Only for a sheet, whose cells people wrote: each one's row, and what the other columns say of its numbers. */
  sheet?: { lines: number[]; mark: TableMark };
  /** What its source says that it is. */
  sqlType?: string;
  /** What a person has said that it is. */
  chosen?: ChosenType;
}

type ReadColumn = Omit<Column, 'name'> & { notes?: Localized[] };

/** What the rest of the table says about a number such as 1.234, if its own column doesn't. */
export type TableMark = DecimalMark | 'likely-point' | 'unknown';

const SAMPLE_SIZE = 200;
/** DuckDB's decimals hold 38, and a sum or a product needs room to grow. */
const MAX_DIGITS = 32;
/** Money and rates have no more places. Longer fractions are usually left by a computation. */
const USUAL_SCALE = 8;
const NAMES_DATE = /(?<![a-z]|to[ -])date(?![a-z])|^day$|日期/i;
/** How exports keep a spreadsheet from dropping a code's zeros. */
const GUARDED_CODE = /^(?:="(.*)"|['`](\d+))$/;

/**
 * The one reader of columns, for files and results alike. A column has a type only if every cell has
 * it: one that doesn't fit keeps the column as text, with a note that names it.
 */
export function readColumn(column: RawColumn): ReadColumn {
  const { name, sheet, sqlType, chosen } = column;
  if (chosen) return readAsChosen(column, chosen);
  if (sqlType && typeOfSql(sqlType) === 'text')
    return { type: 'text', sqlType, cells: column.cells };
  if (
    /(^|[_ .-])version$|版本$/i.test(name) &&
    column.cells.some((cell) => /\..*\./.test(String(cell)))
  )
    return asText(column);
  if (sqlType)
    return { ...plainType(column.cells), type: typeOfSql(sqlType), sqlType, cells: column.cells };

  const isText = column.cells.some((cell) => cell && typeof cell === 'string');
  // A service's own number is one, whatever it is called.
  const isCode = (sheet || isText) && holdsCodes(column);
  const given = plainType(isCode ? [] : column.cells);
  const mayBeDays = sheet && NAMES_DATE.test(name.replace(/([a-z])([A-Z])/g, '$1 $2'));
  const isPlain = isNumeric(given)
    ? given.type !== 'float' &&
      isExact(given) &&
      !mayBeDays &&
      (!sheet || (isText && (sheet.mark === '.' || !given.scale)))
    : given.type === 'date' || (given.type !== 'text' && !sheet);
  if (isPlain) return { ...given, cells: column.cells };

  const filled = column.cells.filter((cell) => cell !== null);
  const stride = Math.ceil(filled.length / SAMPLE_SIZE);
  const sample = Array.from(
    { length: Math.ceil(filled.length / stride) || 0 },
    (_, at) => filled[at * stride] ?? null,
  );
  const kinds = sample.map(kindOf).filter((kind) => kind !== 'empty');
  const mostly = (kind: string) =>
    kinds.length > 0 && kinds.filter((own) => own === kind).length * 2 >= kinds.length;
  const find = (pattern: RegExp) => column.cells.findIndex((cell) => pattern.test(String(cell)));

  if (isCode && (sheet || !mostly('date'))) {
    const rounded = sheet ? find(/^\d(\.\d+)?E\+\d\d$/i) : -1;
    return asText(column, rounded < 0 ? [] : [noteOn(column, 'lost-digits', rounded)]);
  }
  if (mostly('date')) return readDates(column);
  if (mayBeDays && (mostly('number') || GUARDED_CODE.test(String(filled[0])))) {
    const cells = column.cells.map((cell) =>
      cell === null ? null : readDayNumber(String(cell).replace(GUARDED_CODE, '$1$2')),
    );
    if (cells.every((cell) => cell !== undefined)) {
      const first = cells.findIndex(Boolean);
      return {
        ...plainType(cells),
        cells,
        notes: [noteOn(column, 'read-as', first, { read: cells[first] })],
      };
    }
  }
  if (mostly('number')) {
    if (find(/^0\d+$/) >= 0 || (!sheet && find(/^\d+e\d+$|^\+\d{7,}$/i) >= 0))
      return asText(column);
    return readNumbers(column, sheet?.mark ?? 'unknown');
  }
  if (sample.length > 0 && sample.every((cell) => SHORT_DATE.test(String(cell)))) {
    return asText(column, [noteOn(column, 'unclear-date', find(SHORT_DATE))]);
  }
  if (filled.length > 0 && filled.every((cell) => /^(true|false)$/i.test(String(cell)))) {
    const cells = column.cells.map((cell) => (cell === null ? null : /^t/i.test(String(cell))));
    return { type: 'boolean', cells };
  }
  return asText(column);
}

/** A cell that doesn't fit is read as empty, with a note. */
function readAsChosen(column: RawColumn, chosen: ChosenType): ReadColumn {
  if (chosen === 'text') return asText(column);
  const isNumber = chosen === 'number' || chosen === 'number-comma';
  function parse(cell: Cell) {
    const text = String(cell).replace(GUARDED_CODE, '$1$2');
    if (isNumber)
      return parseNumber(
        typeof cell === 'number' ? cell : text.replace(/^0+(?=\d)/, ''),
        chosen === 'number' ? '.' : ',',
      )?.plain;
    return (
      parseDate(
        text.replace(/^(\d\d?([-/.])\d\d?\2)(\d\d)(?!\d)/, '$120$3'),
        chosen as DateOrder,
      ) ?? readDayNumber(text)
    );
  }
  const read = convert(column, parse, /^/) as Converted;
  return isNumber ? typeNumbers(column, read) : { ...plainType(read.cells), ...read };
}

const isExact = ({ digits = 0, scale = 0 }) => scale <= USUAL_SCALE && digits + scale <= MAX_DIGITS;

/** 20240105, or a spreadsheet's count of days between 1982 and 2064 that has lost its format. */
function readDayNumber(text: string): string | undefined {
  if (/^[3-5]\d{4}(\.\d+)?$/.test(text)) return fromDayCount(Number(text));
  return parseDate(text.replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, '$1-$2-$3'), 'day-first');
}

function readNumbers(column: RawColumn, tableMark: TableMark): ReadColumn {
  const evidence = findDecimalMark(column.cells) ?? tableMark;
  const mark = evidence === ',' ? ',' : '.';
  const findText = (pattern: RegExp) =>
    column.cells.findIndex((cell) => typeof cell === 'string' && pattern.test(cell));
  const unclear = evidence === 'unknown' ? findText(/\d[.,]\d/) : -1;
  if (unclear >= 0) return asText(column, [noteOn(column, 'unclear-mark', unclear)]);

  let unit: string | undefined;
  let hasBareNumber = false;
  let misfit: NoteName = 'not-number';
  const read = convert(column, (cell) => {
    // A spreadsheet keeps 15 digits of a number. A service means all that it sends.
    const isWhole = typeof cell === 'number' && !column.sheet && !String(cell).includes('e');
    const number = isWhole ? parseNumber(String(cell), '.') : parseNumber(cell, mark);
    if (!number) return undefined;
    unit ??= number.unit;
    hasBareNumber ||=
      !number.unit && (typeof cell === 'string' || !column.sheet) && Number(number.plain) !== 0;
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
  return typeNumbers(column, read);
}

/** As decimals, long fractions overflow when they are multiplied. They become floats if none changes by it. */
function typeNumbers(column: RawColumn, { cells, notes }: Converted): ReadColumn {
  const plain = plainType(cells);
  if (isExact(plain)) return { ...plain, cells, notes };
  const { digits = 0, scale = 0 } = plain;
  const fits = digits + scale <= MAX_DIGITS;
  const long = cells.findIndex((cell) =>
    (fits ? /\.\d{13}|^(?=.*\.\d{9})[-0.]*[1-9][\d.]{15}/ : /[\d.]{17}/).test(`${cell}`),
  );
  const areFloats = cells.every((cell) => cell === null || isExactNumber(String(cell), true));
  if (long < 0 || !areFloats) return fits ? { ...plain, cells, notes } : asText(column);
  const floats = cells.map((cell) => (cell === null ? null : Number(cell)));
  return { type: 'float', cells: floats, notes: [...notes, noteOn(column, 'approximate', long)] };
}

function readDates(column: RawColumn): ReadColumn {
  const typed = (read: Converted) => ({ ...plainType(read.cells), ...read });
  const inOrder = (order: DateOrder) => {
    const known = new Map<Cell, string | undefined>();
    return convert(column, (cell) => {
      if (!known.has(cell)) known.set(cell, parseDate(cell, order));
      return known.get(cell);
    });
  };
  const dayFirst = inOrder('day-first');
  const yearLast = column.cells.findIndex((cell) => /^\d\d?[-/]\d/.test(String(cell)));
  const monthFirst = yearLast < 0 ? dayFirst : inOrder('month-first');

  if (typeof dayFirst !== 'number' && typeof monthFirst !== 'number') {
    const unclear = dayFirst.cells.findIndex((cell, at) => cell !== monthFirst.cells[at]);
    return unclear < 0
      ? typed(dayFirst)
      : asText(column, [noteOn(column, 'unclear-date', unclear)]);
  }
  const read = typeof dayFirst === 'number' ? monthFirst : dayFirst;
  if (typeof read === 'number') {
    return asText(column, [noteOn(column, 'not-date', Math.max(read, dayFirst as number))]);
  }
  read.notes.push(noteOn(column, 'read-as', yearLast, { read: read.cells[yearLast] }));
  return typed(read);
}

interface Converted {
  cells: Cell[];
  notes: Localized[];
}

/** The converted column, or the index of the first cell that doesn't fit. */
function convert(
  column: RawColumn,
  parse: (cell: Cell) => string | undefined,
  asEmpty = PLACEHOLDER,
): Converted | number {
  const cells: Cell[] = [];
  const missing: number[] = [];
  for (let at = 0; at < column.cells.length; at++) {
    const cell = column.cells[at] ?? null;
    const parsed = cell === null || cell === '' ? null : parse(cell);
    if (parsed === undefined) {
      if (!asEmpty.test(String(cell))) return at;
      missing.push(at);
    }
    cells.push(parsed ?? null);
  }
  const [first] = missing;
  const count = missing.length;
  return {
    cells,
    notes: first === undefined ? [] : [noteOn(column, 'read-as-empty', first, { count })],
  };
}

function asText({ cells, sheet }: RawColumn, notes: Localized[] = []): ReadColumn {
  if (!sheet) return { cells, type: 'text', notes };
  const texts = cells.map((cell) => {
    if (typeof cell === 'string') return cell.replace(GUARDED_CODE, '$1$2');
    return cell === null ? null : (parseNumber(cell, '.')?.plain ?? String(cell));
  });
  return { cells: texts, type: 'text', notes };
}

function noteOn({ name, cells, sheet }: RawColumn, kind: NoteName, at: number, more = {}) {
  return note(kind, { column: name, value: cells[at], line: sheet?.lines[at] ?? at + 1, ...more });
}
