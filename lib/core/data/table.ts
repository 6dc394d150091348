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

export interface Column {
  /** Unique in its table, whatever the letter case. */
  name: string;
  type: ColumnType;
  /** For a number: the most digits before and after the point. */
  digits?: number;
  scale?: number;
  cells: Cell[];
}

export interface Table {
  columns: Column[];
  rowCount: number;
  /** Set if the source has more rows than these. */
  partial?: { total?: number };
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
  /(^|[_ .-])(id|uuid|code|no|sku|phone|mobile|tel|zip|postcode|postal|account|isbn|ean|barcode)$|(编号|代码|号码?|编码|条码|电话|手机|邮编)$/i;

/** Its values only look like numbers: nobody adds them up, or wants their digits grouped. */
export function namesIdentifier(name: string): boolean {
  return IDENTIFIER.test(name) || /[a-z\u4e00-\u9fff](Id|ID|Code|No)$/.test(name);
}

export function isNumeric({ type }: Pick<Column, 'type'>): boolean {
  return type === 'integer' || type === 'decimal' || type === 'float';
}

/** A query's result. `findTables` reads it back as a table. */
export interface Grid {
  columns: { name: string; type?: 'text' }[];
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
