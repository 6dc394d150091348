import type { Cell } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';

export type ColumnKind =
  'text' | 'integer' | 'decimal' | 'money' | 'float' | 'boolean' | 'date' | 'timestamp' | 'instant';

export interface ResultColumn {
  name: string;
  kind: ColumnKind;
}

/** Takes a result as it arrives. Values are the database's own text. */
export interface RowSink {
  begin(columns: ResultColumn[]): void;
  /** False once it wants no more. */
  add(row: (string | null)[]): boolean;
  /** The database's own word that it cut something short. */
  shortened?: string;
  readonly notes: Localized[];
}

export interface TableInfo {
  name: string;
  rows?: number;
  comment?: string;
  columns: { name: string; type: string; notes: string[] }[];
}

export interface SessionOptions {
  timeZone: string;
  seconds: number;
}

/** One connection in one read-only transaction. No caller ever gets another's. */
export interface Session {
  /** What the account may do besides reading and writing tables. */
  findPowers(): Promise<string[]>;
  listTables(): Promise<TableInfo[]>;
  /** Refuses anything but one query. */
  query(sql: string, maxRows: number, sink: RowSink, named?: Record<string, Cell>): Promise<void>;
  /** Stops what is running, in the database itself. */
  cancel(): Promise<void>;
  /** Rolls back. Never rejects. */
  close(): Promise<void>;
}

export interface Dialect {
  name: string;
  open(url: string, options: SessionOptions): Promise<Session>;
  /** The statements that make an account which can only read. */
  safeAccount(database: string): string;
}

/** Rows of table, size, comment, column, type and notes, in the order of the columns. */
export function groupColumns(rows: (string | null)[][]): TableInfo[] {
  const tables = new Map<string, TableInfo>();
  for (const [table, size, comment, column, type, ...notes] of rows) {
    const name = String(table);
    const rows = size === null || Number(size) < 0 ? undefined : Math.round(Number(size));
    const info = tables.get(name) ?? { name, rows, comment: comment || undefined, columns: [] };
    tables.set(name, info);
    info.columns.push({
      name: String(column),
      type: String(type),
      notes: notes.flatMap((note) => note || []),
    });
  }
  return [...tables.values()];
}
