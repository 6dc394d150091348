import 'server-only';
import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { FoundTable } from '@/lib/core/data/find-tables';
import type { Cell, Column, Document, Table } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { processWide } from '@/lib/server/runtime/process-wide';

const MAX_BYTES = 384 * MEGABYTE;
const KEPT_MS = 60 * 60_000;
const SAMPLE_ROWS = 3;
const SAMPLE_CHARACTERS = 60;

export type GivenTable = Table & Pick<FoundTable, 'parent'> & { label?: string; notes?: string[] };

/** All that the model is told of a table. It is small, so a turn can hold it. */
export interface TableOutline extends Omit<GivenTable, 'columns'> {
  columns: { name: string; sqlType: string }[];
  sample: Cell[][];
}

export interface DocumentOutline {
  pages?: number;
  characters: number;
  /** What could not be read. */
  notes?: string[];
}

/** A file or a result, read. Its bulk is in buffers, outside the JavaScript heap. */
export interface Holding {
  tables: { outline: TableOutline; cells: Buffer[] }[];
  documents: { outline: DocumentOutline; json: Buffer }[];
  file?: { name: string; mediaType: string; bytes: Uint8Array; isImage: boolean };
}

const buffersOf = ({ tables, documents, file }: Holding) => [
  ...tables.flatMap(({ cells }) => cells),
  ...documents.map(({ json }) => json),
  ...(file ? [file.bytes] : []),
];

/** Only a cache: the conversation has the durable copy. The visitor is part of every key. */
const cache = processWide(
  'data-cache',
  () =>
    new LRUCache<string, Holding>({
      maxSize: MAX_BYTES,
      sizeCalculation: (holding) =>
        buffersOf(holding).reduce((sum, { length }) => sum + length + 1024, 8192),
      ttl: KEPT_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    }),
);

export function findHolding(owner: string, key: string): Holding | undefined {
  return cache.get(`${owner} ${key}`);
}

/** Returns its key, which is made from its content: a file's bytes, or a result's tables and text. */
export function keepHolding(owner: string, holding: Holding): string {
  const digest = createHash('sha256');
  const outlines = JSON.stringify(holding.tables.map(({ outline }) => outline));
  for (const piece of holding.file ? [holding.file.bytes] : [outlines, ...buffersOf(holding)])
    digest.update(piece);
  const key = digest.digest('hex');
  cache.set(`${owner} ${key}`, holding);
  return key;
}

export function toHolding(
  tables: GivenTable[],
  documents: (Document & { notes?: Localized[] })[],
): Holding {
  return {
    tables: tables.map((table) => ({
      outline: outlineTable(table),
      cells: table.columns.map(({ cells }) => toJson(cells)),
    })),
    documents: documents.map((document) => ({
      outline: {
        notes: document.notes?.map(({ en }) => en),
        pages: document.paged ? document.pages.length : undefined,
        characters: document.pages.reduce((sum, { length }) => sum + length, 0),
      },
      json: Buffer.from(JSON.stringify(document)),
    })),
  };
}

function toJson(cells: Cell[]): Buffer {
  const json = JSON.stringify(cells);
  // Half of a surrogate pair is no character, and DuckDB would refuse the whole column for it.
  const mend = (cell: Cell) => (typeof cell === 'string' ? cell.toWellFormed() : cell);
  return Buffer.from(json.includes('\\ud') ? JSON.stringify(cells.map(mend)) : json);
}

function outlineTable({
  columns,
  rowCount,
  partial,
  parent,
  label,
  notes,
}: GivenTable): TableOutline {
  const shorten = (cell: Cell = null) =>
    typeof cell === 'string' && cell.length > SAMPLE_CHARACTERS
      ? `${cell.slice(0, SAMPLE_CHARACTERS).toWellFormed()}…`
      : cell;
  const sample = Array.from({ length: Math.min(SAMPLE_ROWS, rowCount) }, (_, row) =>
    columns.map(({ cells }) => shorten(cells[row])),
  );
  const outline = {
    rowCount,
    partial,
    parent,
    label,
    notes,
    sample,
    columns: columns.map((column) => ({ name: column.name, sqlType: sqlType(column) })),
  };
  // Copied, as a slice of a file's text would keep all of it alive.
  return structuredClone(outline);
}

const SQL_TYPES = {
  text: 'VARCHAR',
  float: 'DOUBLE',
  boolean: 'BOOLEAN',
  date: 'DATE',
  timestamp: 'TIMESTAMP',
  instant: 'TIMESTAMPTZ',
};

function sqlType({ type, digits = 1, scale = 0 }: Column): string {
  if (type === 'integer') return digits <= 18 ? 'BIGINT' : 'HUGEINT';
  return type === 'decimal' ? `DECIMAL(38,${scale})` : SQL_TYPES[type];
}
