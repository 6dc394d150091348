import type { DuckDBConnection } from '@duckdb/node-api';
import { fits } from '@/lib/core/context/estimate-tokens';
import { quoteName } from '@/lib/core/data/quote-sql';
import type { Grid } from '@/lib/core/data/table';
import { MAX_COLUMNS, MAX_ROWS, typeOfSql } from '@/lib/core/data/table';
import { dataError } from '@/lib/core/errors/data';
import type { StoredTable } from '@/lib/core/protocol/held-data';
import { describeColumns } from './describe-columns';
import { storedType, writeParquet } from './engine';
import type { ResultOptions, ResultReading } from './read-result-job';
import { EVENT_CHARACTERS, FIRST_ROWS, firstRows, writeJson } from './read-result-job';
import { readRows } from './read-rows';
import { sampleOf } from './reading';

export const MAX_RESULT_MEGABYTES = 32;

/** Stores the engine's table `engine.result`, with the engine's own types. */
export async function keepQueryResult(
  connection: DuckDBConnection,
  query: ResultOptions & { timeZone: string },
  folder: string,
  { incomplete, partial }: Pick<Grid, 'incomplete'> & Pick<StoredTable, 'partial'>,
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
        partial,
        sample,
        facts: whole
          ? undefined
          : await describeColumns(connection, 'engine.result', { columns, rowCount }),
      },
    ],
    documents: [],
    shown: whole ? told(rows) : JSON.stringify({ rows: '(table t#0)', incomplete }),
    whole,
    start: isCut ? { ...grid, rows: firstRows(rows, EVENT_CHARACTERS) } : grid,
    isCut,
    json: isCut && query.inFull ? writeJson(grid, folder) : undefined,
  };
}
