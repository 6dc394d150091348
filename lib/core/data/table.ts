import type { Localized } from '@/lib/core/i18n/locale';

/** A number may be a string of its digits, so that none is lost. */
export type Cell = string | number | boolean | null;

export type ColumnType =
  | 'text'
  | 'integer'
  | 'decimal'
  /** Too many digits, or too far from 1, to be a decimal. */
  | 'float'
  | 'boolean'
  | 'date'
  | 'timestamp'
  /** A timestamp with an offset. */
  | 'instant';

/** What a person can say that a column of a sheet holds. */
export const CHOSEN_TYPES = ['text', 'number', 'number-comma', 'day-first', 'month-first'] as const;
export type ChosenType = (typeof CHOSEN_TYPES)[number];

export interface Column {
  /** Unique in its table, whatever the letter case. */
  name: string;
  type: ColumnType;
  /** For a number: the most digits before and after the point. */
  digits?: number;
  scale?: number;
  /** Set if the engine has typed it. */
  sqlType?: string;
  cells: Cell[];
}

export interface Table {
  columns: Column[];
  rowCount: number;
  /** Set if the source has more rows than these, or with `unproved`, if it has not shown that it has none. */
  partial?: { total?: number; unproved?: boolean; isComputed?: boolean };
  /** How something was read, or why it stayed text. */
  notes?: Localized[];
}

/** Long text, which the model searches and reads by passage. */
export interface Document {
  /** One entry, unless it came in pages. */
  pages: string[];
  paged: boolean;
}

export const MAX_COLUMNS = 1000;
export const MAX_CELLS = 10_000_000;
/** For a query's result and for gathered pages. */
export const MAX_ROWS = 500_000;

const IDENTIFIER =
  /(^|[_ .-])(id|uuid|code|no|sku|zip|postcode|postal|account|isbn|ean|barcode)$|(编号|代码|号码?|编码|条码|邮编)$/i;
/** Words that may head a column of codes, but also one of revenue, as "Mobile" does. */
const TELEPHONE = /(^|[_ .-])(phone|mobile|tel)$|(电话|手机)$/i;

/** Its values only look like numbers: nobody adds them up, or wants their digits grouped. */
export function holdsCodes({ name, cells }: Pick<Column, 'name' | 'cells'>): boolean {
  if (IDENTIFIER.test(name) || /[a-z\u4e00-\u9fff](Id|ID|Code|No)$/.test(name)) return true;
  return (
    TELEPHONE.test(name) &&
    cells.some((cell) => /^(\+\d[\d ]+|\d{10,}|\d(\.\d+)?E\+\d\d)$/i.test(String(cell)))
  );
}

const TYPES_IN_SQL: [ColumnType, RegExp][] = [
  ['integer', /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\(\d+,0\))$/],
  ['decimal', /^DECIMAL\(\d+,\d+\)$/],
  ['float', /^(DOUBLE|FLOAT)$/],
  ['boolean', /^BOOLEAN$/],
  ['date', /^DATE$/],
  ['timestamp', /^TIMESTAMP(_[MN]?S)?$/],
  ['instant', /^TIMESTAMP(TZ| WITH TIME ZONE)$/],
];

/** How a column of one of the engine's types is shown. */
export function typeOfSql(sqlType: string): ColumnType {
  return TYPES_IN_SQL.find(([, pattern]) => pattern.test(sqlType))?.[0] ?? 'text';
}

export function toSqlType({ type, digits = 1, scale = 0, sqlType }: Column): string {
  if (sqlType) return sqlType;
  if (type === 'integer' && digits <= 18) return 'BIGINT';
  if (type === 'integer' || type === 'decimal') return `DECIMAL(38,${scale})`;
  return (
    { text: 'VARCHAR', float: 'DOUBLE', instant: 'TIMESTAMPTZ' }[type as string] ??
    type.toUpperCase()
  );
}

export function isNumeric({ type }: Pick<Column, 'type'>): boolean {
  return type === 'integer' || type === 'decimal' || type === 'float';
}

/** A query's result. `findTables` reads it back as a table. */
export interface Grid {
  columns: { name: string; type?: 'text'; duckdbType?: string }[];
  rows: Cell[][];
  /** Set if it was computed from a table that holds only some of its source's rows. */
  incomplete?: string;
}

export function toGrid({ columns, rowCount }: Table): Grid {
  return {
    columns: columns.map(({ name, type }) => (type === 'text' ? { name, type } : { name })),
    rows: Array.from({ length: rowCount }, (_, row) =>
      columns.map(({ cells }) => cells[row] ?? null),
    ),
  };
}
