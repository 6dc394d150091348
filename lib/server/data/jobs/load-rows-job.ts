import { linkSync } from 'node:fs';
import { join } from 'node:path';
import { quoteText } from '@/lib/core/data/quote-sql';
import { readCells, withEngine } from './engine';
import { keepQueryResult } from './keep-query-result';
import type { ResultOptions } from './read-result-job';

export interface LoadedRows extends ResultOptions {
  /** A file of cells, as `readCells` takes it. */
  path: string;
  columns: { name: string; sqlType: string }[];
  longestLine: number;
  hasBreaks: boolean;
  timeZone: string;
  /** Why these are not all the rows. */
  incomplete?: string;
}

/** Stores rows that a database has typed. */
export function loadRowsJob(rows: LoadedRows, folder: string) {
  return withEngine(folder, async (connection) => {
    const path = join(folder, 'cells.csv');
    linkSync(rows.path, path);
    await connection.run(`SET TimeZone = ${quoteText(rows.timeZone)}; CREATE SCHEMA engine;
      CREATE TABLE engine.result AS ${readCells(path, rows)}`);
    const { incomplete } = rows;
    return keepQueryResult(connection, rows, folder, {
      incomplete,
      partial: incomplete ? {} : undefined,
    });
  });
}
