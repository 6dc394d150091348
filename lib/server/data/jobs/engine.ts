import { hash } from 'node:crypto';
import { closeSync, openSync, readFileSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { quoteName, quoteText } from '@/lib/core/data/quote-sql';
import type { Table } from '@/lib/core/data/table';
import { toSqlType } from '@/lib/core/data/table';
import type { StoredObject, StoredTable } from '@/lib/core/protocol/held-data';
import { MEGABYTE } from '@/lib/core/protocol/limits';

const SETTINGS = {
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
  allow_community_extensions: 'false',
  temp_directory: '',
  memory_limit: '600MB',
  threads: '2',
};
const BATCH_CHARACTERS = 2 ** 16;

let next: ReturnType<typeof open> | undefined;

/** It can reach no network, no extension and no file but the job's own. */
async function open(folder: string) {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const instance = await DuckDBInstance.create(':memory:', SETTINGS);
  const connection = await instance.connect();
  await connection.run(`SET allowed_directories = [${quoteText(folder)}]; SET enable_external_access = false;
    SET allowed_configs = ['TimeZone']; SET lock_configuration = true`);
  return { instance, connection };
}

/** Opens the next job's database ahead of it. */
export function prepareEngine(folder: string) {
  next ??= open(folder);
  next.catch(() => {});
  return next;
}

/** Each job has a database of its own, so nothing of one visitor's is left for the next. */
export async function withEngine<T>(
  folder: string,
  work: (connection: DuckDBConnection) => Promise<T>,
): Promise<T> {
  const opening = prepareEngine(folder);
  next = undefined;
  const { instance, connection } = await opening;
  try {
    return await work(connection);
  } finally {
    // The job's reply goes first.
    setImmediate(() => {
      connection.closeSync();
      instance.closeSync();
      prepareEngine(folder);
    });
  }
}

/** Names a file in the job's folder by its content, for the server to take over. */
export function asObject(path: string): StoredObject {
  const bytes = readFileSync(path);
  const key = hash('sha256', bytes);
  renameSync(path, join(path, '..', key));
  return { key, size: bytes.length };
}

export async function writeParquet(
  connection: DuckDBConnection,
  query: string,
  folder: string,
): Promise<StoredObject> {
  const path = join(folder, 'table.parquet');
  await connection.run(
    `COPY (${query}) TO ${quoteText(path)} (PARQUET_VERSION V2, COMPRESSION zstd, ROW_GROUP_SIZE 32768)`,
  );
  return asObject(path);
}

/** The cells reach the engine as CSV, which it reads fastest. Text is quoted, so only a null is empty. */
export async function storeTable(
  connection: DuckDBConnection,
  { columns, rowCount }: Table,
  folder: string,
) {
  const path = join(folder, 'cells.csv');
  const file = openSync(path, 'w');
  let [batch, longest, hasBreaks] = ['', MEGABYTE, false];
  for (let row = 0; row < rowCount; row++) {
    for (const { cells, type, sqlType } of columns) {
      const cell = cells[row] ?? null;
      if (cell === null || (cell === '' && type !== 'text')) batch += ',';
      else if (typeof cell !== 'string' || (type !== 'text' && !sqlType)) batch += `,${cell}`;
      else if (!/["\r\n]/.test(cell)) batch += `,"${cell}"`;
      else [batch, hasBreaks] = [`${batch},${quoteName(cell)}`, true];
    }
    batch += '\n';
    if (batch.length < BATCH_CHARACTERS && row < rowCount - 1) continue;
    longest = Math.max(longest, writeSync(file, batch) + 1);
    batch = '';
  }
  closeSync(file);

  const typed = columns.map((column) => ({
    name: column.name,
    sqlType: storedType(toSqlType(column)),
  }));
  return writeParquet(
    connection,
    readCells(path, { columns: typed, longestLine: longest, hasBreaks }),
    folder,
  );
}

/** A query of a CSV file in which each line begins with an empty cell, so that a row of one null is not a blank line. */
export function readCells(
  path: string,
  {
    columns,
    longestLine,
    hasBreaks,
  }: { columns: StoredTable['columns']; longestLine: number; hasBreaks: boolean },
): string {
  const types = [
    "blank: 'VARCHAR'",
    ...columns.map(({ sqlType }, at) => `c${at}: ${quoteText(sqlType)}`),
  ];
  return `SELECT ${columns.map(({ name }, at) => `c${at} AS ${quoteName(name)}`)}
    FROM read_csv(${quoteText(path)}, columns = {${types}}, auto_detect = false, header = false,
      quote = '"', escape = '"', new_line = '\\n', allow_quoted_nulls = false,
      parallel = ${!hasBreaks}, max_line_size = ${longestLine}, buffer_size = ${2 * longestLine})`;
}

/** Parquet would round the longest integers, and has no exact form of an interval or a bare NULL. */
export const storedType = (sqlType: string) =>
  sqlType
    .replace(/\bU?HUGEINT(?=[,)[]|$)/g, 'DECIMAL(38,0)')
    .replace(/(\bINTERVAL|"NULL")(?=[,)[]|$)/g, 'VARCHAR');
