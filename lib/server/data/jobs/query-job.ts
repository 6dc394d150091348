import { linkSync } from 'node:fs';
import { join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { quoteName, quoteText } from '@/lib/core/data/quote-sql';
import type { Cell } from '@/lib/core/data/table';
import { MAX_ROWS } from '@/lib/core/data/table';
import { AppError } from '@/lib/core/errors/app-error';
import { dataError } from '@/lib/core/errors/data';
import { withEngine } from './engine';
import { keepQueryResult } from './keep-query-result';
import type { ResultOptions, ResultReading } from './read-result-job';

const UNKNOWN_TABLE = /Table with name "?([\p{L}\d_]+)"? does not exist/iu;

const CATALOGUE_COLUMNS = {
  name: 'VARCHAR',
  origin: 'VARCHAR',
  read_at: 'TIMESTAMPTZ',
  row_count: 'BIGINT',
  is_partial: 'BOOLEAN',
  columns: 'VARCHAR',
};

interface Query extends ResultOptions {
  sql: string;
  /** For its parameters. */
  values: Cell[];
  timeZone: string;
  /** The tables that it may name. `partial` says what one of them lacks. */
  tables: { name: string; path: string; partial?: string }[];
  /** Tables with no rows, by name, with their columns' types. */
  empty: [string, Record<string, string>][];
  /** It asks which tables there are, so it gets them all. */
  listsTables: boolean;
  /** The rows of `all_tables`, if it names that. */
  catalogue?: Record<string, unknown>[];
}

/** Runs one statement that reads, over these tables where they lie. Its own error comes back as text. */
export function queryJob(
  query: Query,
  folder: string,
): Promise<ResultReading | { error: string; unknown?: string }> {
  return withEngine(folder, async (connection) => {
    await connection.run(`SET TimeZone = ${quoteText(query.timeZone)}`);
    try {
      const from = await run(connection, query, folder);
      const lacks = query.tables.flatMap(
        ({ name, partial }) => (from.includes(name) && partial) || [],
      );
      const incomplete = lacks.join(' ') || undefined;
      const partial = incomplete
        ? { isComputed: true, unproved: !incomplete.includes('is partial') || undefined }
        : undefined;
      return {
        ...(await keepQueryResult(connection, query, folder, { incomplete, partial })),
        from,
      };
    } catch (error) {
      if (error instanceof AppError) throw error;
      const { message } = error as Error;
      return {
        error: message.replaceAll(folder, ''),
        unknown: message.match(UNKNOWN_TABLE)?.[1]?.toLowerCase(),
      };
    }
  });
}

/**
 * Makes the table `result`, and resolves with the names of those that it was made from. The engine
 * gets each as it asks for it: only its binder knows whether t1 is a table, an alias or a piece of text.
 */
async function run(
  connection: DuckDBConnection,
  { sql, values, tables, empty, listsTables, catalogue }: Query,
  folder: string,
): Promise<string[]> {
  const { StatementType } = await import('@duckdb/node-api');
  if ((await connection.extractStatements(sql)).count !== 1) throw dataError('sql-not-a-query');
  const used: string[] = [];
  async function show({ name, path }: Query['tables'][number]) {
    const link = join(folder, `${name}.parquet`);
    linkSync(path, link);
    await connection.run(
      `CREATE ${kind} ${quoteName(name)} AS FROM read_parquet(${quoteText(link)})`,
    );
    used.push(name);
  }
  // A view costs nothing to make, but has no `rowid` and isn't listed among the tables.
  const kind = listsTables || /\browid\b/i.test(sql) ? 'TABLE' : 'VIEW';
  if (listsTables) for (const table of tables) await show(table);
  for (const [name, types] of empty) {
    const columns = Object.entries(types).map(([column, type]) => `${quoteName(column)} ${type}`);
    await connection.run(`CREATE TABLE ${quoteName(name)} (${columns.join() || 'no_rows INT'})`);
  }
  if (catalogue) {
    const fields = JSON.stringify([CATALOGUE_COLUMNS]);
    await connection.run(
      `CREATE TABLE all_tables AS SELECT unnest(from_json($1, '${fields}'), recursive := true)`,
      [JSON.stringify(catalogue)],
    );
  }
  const query = await asSubquery(connection, sql);
  await connection.run('CREATE SCHEMA engine');

  for (;;) {
    try {
      const { statementType } = await (await connection.extractStatements(sql)).prepare(0);
      // PIVOT counts as several statements.
      if (statementType !== StatementType.SELECT && statementType !== StatementType.MULTI)
        throw dataError('sql-not-a-query');
      // As a subquery it can't write: DuckDB takes a COPY or a DELETE inside WITH only at the top level.
      await connection.run(
        `CREATE TABLE engine.result AS FROM (\n${query}\n) LIMIT ${MAX_ROWS + 1}`,
        values.length > 0 ? values : undefined,
      );
      return used.filter(
        (name) => !listsTables || new RegExp(`(from|join)\\s+"?${name}\\b`, 'i').test(sql),
      );
    } catch (error) {
      const wanted = (error as Error).message.match(UNKNOWN_TABLE)?.[1]?.toLowerCase();
      const table = tables.find(({ name }) => name === wanted && !used.includes(name));
      if (!table) throw error;
      await show(table);
    }
  }
}

/** Without its closing semicolon. Only the parser can tell that from one in a string. */
async function asSubquery(connection: DuckDBConnection, sql: string): Promise<string> {
  const query = sql
    .replace(/^\s*pragma\s+table_info\b/i, 'FROM pragma_table_info')
    .replace(/^\s*pragma\s+show_tables\b/i, 'SHOW TABLES');
  for (const { index } of query.matchAll(/;/g)) {
    const isLast = !query.slice(index).replace(/--.*|\/\*[\s\S]*?\*\/|[\s;]/g, '');
    const start = query.slice(0, index);
    if (isLast && (await connection.extractStatements(start).catch(() => undefined))) return start;
  }
  return query;
}
