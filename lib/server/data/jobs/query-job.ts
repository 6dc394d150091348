import { linkSync } from 'node:fs';
import { join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { fits } from '@/lib/core/context/estimate-tokens';
import type { Grid } from '@/lib/core/data/table';
import { MAX_COLUMNS, MAX_ROWS, typeOfSql } from '@/lib/core/data/table';
import { AppError } from '@/lib/core/errors/app-error';
import { dataError } from '@/lib/core/errors/data';
import { quoteName, quoteText, storedType, withEngine, writeParquet } from './engine';
import type { ResultOptions, ResultReading } from './read-result-job';
import { EVENT_CHARACTERS, FIRST_ROWS, firstRows, writeJson } from './read-result-job';
import { readRows } from './read-rows';
import { sampleOf } from './reading';

const MAX_RESULT_MEGABYTES = 32;
const UNKNOWN_TABLE = /Table with name "?(t\d+)"? does not exist/i;

interface Query extends ResultOptions {
  sql: string;
  timeZone: string;
  /** The tables that it may name. `partial` says what one of them lacks. */
  tables: { name: string; path: string; partial?: string }[];
  /** It asks which tables there are, so it gets them all. */
  listsTables: boolean;
}

/** Runs one statement that reads, over these tables where they lie. Its own error comes back as text. */
export function queryJob(
  query: Query,
  folder: string,
): Promise<ResultReading | { error: string; unknown?: string }> {
  return withEngine(folder, async (connection) => {
    await connection.run(`SET TimeZone = ${quoteText(query.timeZone)}`);
    try {
      return await keepResult(connection, query, await run(connection, query, folder), folder);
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
  { sql, tables, listsTables }: Query,
  folder: string,
): Promise<string[]> {
  const { StatementType } = await import('@duckdb/node-api');
  if ((await connection.extractStatements(sql)).count !== 1) throw dataError('sql-not-a-query');
  const used: string[] = [];
  async function show({ name, path }: Query['tables'][number]) {
    const link = join(folder, `${name}.parquet`);
    linkSync(path, link);
    await connection.run(`CREATE ${kind} ${name} AS FROM read_parquet(${quoteText(link)})`);
    used.push(name);
  }
  // A view costs nothing to make, but has no `rowid` and isn't listed among the tables.
  const kind = listsTables || /\browid\b/i.test(sql) ? 'TABLE' : 'VIEW';
  if (listsTables) for (const table of tables) await show(table);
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

async function keepResult(
  connection: DuckDBConnection,
  query: Query,
  from: string[],
  folder: string,
): Promise<ResultReading> {
  const heading = await connection.run('FROM engine.result LIMIT 0');
  const columns = heading
    .columnNames()
    .map((name, at) => ({ name, sqlType: storedType(String(heading.columnType(at))) }));
  const lengths = columns.map(({ name, sqlType }) =>
    typeOfSql(sqlType) === 'text' ? `coalesce(strlen(${quoteName(name)}::VARCHAR), 0)` : 8,
  );
  const sizes = await connection.runAndReadAll(
    `SELECT count(*), coalesce(sum(list_sum([${lengths}])), 0) FROM engine.result`,
  );
  const [rowCount = 0, characters = 0] = sizes.getRows()[0]?.map(Number) ?? [];
  if (
    rowCount > MAX_ROWS ||
    characters > MAX_RESULT_MEGABYTES * 1e6 ||
    columns.length > MAX_COLUMNS
  ) {
    throw dataError('sql-too-large', {
      values: { rows: MAX_ROWS, megabytes: MAX_RESULT_MEGABYTES },
    });
  }

  const typed = columns.map(
    ({ name, sqlType }) => `${quoteName(name)}::${sqlType} AS ${quoteName(name)}`,
  );
  const object = await writeParquet(connection, `SELECT ${typed} FROM engine.result`, folder);
  const isCut = characters + rowCount * columns.length * 3 > EVENT_CHARACTERS;
  const limit = isCut && !query.inFull ? `LIMIT ${FIRST_ROWS}` : '';
  const rows = await readRows(
    await connection.stream(`FROM engine.result ${limit}`),
    query.timeZone,
  );

  const incomplete =
    query.tables.flatMap(({ name, partial }) => (from.includes(name) && partial) || []).join(' ') ||
    undefined;
  const heads = columns.map(({ name, sqlType }) =>
    sqlType === 'VARCHAR' ? { name, type: 'text' as const } : { name, duckdbType: sqlType },
  );
  const grid: Grid = { columns: heads, rows, ...(incomplete && { incomplete }) };
  // The model has the types in the table's description.
  const told = (list: unknown) =>
    JSON.stringify({ columns: columns.map(({ name }) => name), rows: list, incomplete });
  const whole = !isCut && fits(told(rows), query.tokens * 0.7);
  const sample = sampleOf({
    rowCount,
    columns: columns.map(({ name }, at) => ({
      name,
      type: 'text',
      cells: rows.slice(0, 3).map((row) => row[at] ?? null),
    })),
  });
  return {
    tables: [
      {
        ...object,
        label: 'rows',
        rowCount,
        columns,
        partial: incomplete
          ? { isComputed: true, unproved: !incomplete.includes('is partial') || undefined }
          : undefined,
        sample,
      },
    ],
    documents: [],
    shown: whole ? told(rows) : JSON.stringify({ rows: '(table t#0)', incomplete }),
    whole,
    start: isCut ? { ...grid, rows: firstRows(rows, EVENT_CHARACTERS) } : grid,
    isCut,
    json: isCut && query.inFull ? writeJson(grid, folder) : undefined,
    from,
  };
}
