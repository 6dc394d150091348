import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { quoteText } from '@/lib/core/data/quote-sql';
import type { FoundTable } from '@/lib/core/data/reading/find-tables';
import { shorten } from '@/lib/core/data/reading/notes';
import type { Cell, Document, Table } from '@/lib/core/data/table';
import { toSqlType } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';
import type { StoredObject, StoredTable } from '@/lib/core/protocol/held-data';
import type { ColumnFacts } from './describe-columns';
import { describeColumns } from './describe-columns';
import { asObject, storedType, storeTable, withEngine } from './engine';

const SAMPLE_ROWS = 3;
const SAMPLE_CHARACTERS = 60;

/** A stored table, with what only the model's description of it needs. */
export interface ReadTable extends StoredTable, Pick<FoundTable, 'parent' | 'isNewKind'> {
  sample: Cell[][];
  /** Of its first columns, unless the model is given all its rows. */
  facts?: ColumnFacts[];
  /** What was not read as its rows. */
  leftOut?: string;
}

export interface ReadDocument extends StoredObject {
  pages?: number;
  characters: number;
  /** What could not be read. */
  notes?: Localized[];
}

/** What a job made of a file or a result. It is small: the bulk is in the stored objects. */
export interface Reading {
  tables: ReadTable[];
  documents: ReadDocument[];
}

export function sampleOf({ columns, rowCount }: Table): Cell[][] {
  return Array.from({ length: Math.min(SAMPLE_ROWS, rowCount) }, (_, row) =>
    columns.map(({ cells }) =>
      typeof cells[row] === 'string'
        ? shorten(cells[row], SAMPLE_CHARACTERS)
        : (cells[row] ?? null),
    ),
  );
}

export async function storeAll(
  tables: (Table & Partial<Pick<ReadTable, 'label' | 'parent' | 'leftOut' | 'isNewKind'>>)[],
  documents: (Document & Pick<ReadDocument, 'notes'>)[],
  folder: string,
  isSeenWhole = false,
): Promise<Reading> {
  const stored: ReadTable[] = [];
  if (tables.length > 0) {
    await withEngine(folder, async (connection) => {
      for (const table of tables) {
        const { label = '', rowCount, partial, notes, parent, leftOut, isNewKind } = table;
        const columns = table.columns.map((column) => ({
          name: column.name,
          sqlType: storedType(toSqlType(column)),
        }));
        const object = await storeTable(connection, table, folder);
        const from = `read_parquet(${quoteText(join(folder, object.key))})`;
        stored.push({
          facts: isSeenWhole
            ? undefined
            : await describeColumns(connection, from, { columns, rowCount }),
          ...object,
          label,
          rowCount,
          columns,
          partial,
          notes,
          parent,
          leftOut,
          isNewKind,
          sample: sampleOf(table),
        });
      }
    });
  }
  return {
    tables: stored,
    documents: documents.map((document) => storeDocument(document, folder)),
  };
}

function storeDocument(
  { pages, paged, notes }: Document & Pick<ReadDocument, 'notes'>,
  folder: string,
): ReadDocument {
  const path = join(folder, 'document');
  writeFileSync(path, gzipSync(JSON.stringify({ pages, paged })));
  const characters = pages.reduce((sum, { length }) => sum + length, 0);
  return { ...asObject(path), pages: paged ? pages.length : undefined, characters, notes };
}
