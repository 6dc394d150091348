import type { DuckDBConnection } from '@duckdb/node-api';
import { quoteName, quoteText } from '@/lib/core/data/quote-sql';
import { shorten } from '@/lib/core/data/reading/notes';
import { typeOfSql } from '@/lib/core/data/table';
import type { StoredTable } from '@/lib/core/protocol/held-data';

const MAX_DESCRIBED = 120;
const MAX_VALUES = 12;
const VALUE_CHARACTERS = 32;
/** So many rows tell whether a column is worth reading to its end for its values. */
const GLANCE_ROWS = 1000;

/** What a query needs to know of a column. */
export interface ColumnFacts {
  /** All of its values, as SQL writes them, if they are few. */
  values?: string[];
  range?: string;
  nulls: 'none' | 'some' | 'all';
}

export async function describeColumns(
  connection: DuckDBConnection,
  from: string,
  { columns, rowCount }: Pick<StoredTable, 'columns' | 'rowCount'>,
): Promise<ColumnFacts[]> {
  const described = columns.slice(0, MAX_DESCRIBED).map(({ name, sqlType }) => ({
    sql: quoteName(name),
    isText: sqlType === 'VARCHAR',
    isOrdered: !['text', 'boolean'].includes(typeOfSql(sqlType)),
  }));
  const read = async (list: string[], source: string) =>
    (await connection.runAndReadAll(`SELECT ${list} FROM ${source}`)).getRowsJS()[0] ?? [];
  const distinct = ({ sql }: { sql: string }) => `approx_top_k(${sql}, ${MAX_VALUES + 1})`;
  const isFew = (values: unknown): values is string[] =>
    Array.isArray(values) && values.length <= MAX_VALUES;

  const glance =
    rowCount > GLANCE_ROWS
      ? await read(
          described.map((one) => (one.isText ? distinct(one) : 'NULL')),
          `(FROM ${from} LIMIT ${GLANCE_ROWS})`,
        )
      : [];
  const row = await read(
    described.flatMap((one, at) => [
      `count(${one.sql})`,
      one.isOrdered
        ? `[min(${one.sql}), max(${one.sql})]::VARCHAR[]`
        : one.isText && isFew(glance[at] ?? [])
          ? distinct(one)
          : 'NULL',
    ]),
    from,
  );
  return described.map(({ isOrdered }, at) => {
    const [count, values] = [Number(row[2 * at]), row[2 * at + 1]];
    const nulls = count === rowCount ? 'none' : count > 0 ? 'some' : 'all';
    if (nulls === 'all' || !isFew(values)) return { nulls };
    if (isOrdered) return { nulls, range: [...new Set(values)].join(' to ') };
    const isShort = values.every((value) => shorten(value, VALUE_CHARACTERS) === value);
    return { nulls, values: isShort ? values.map(quoteText) : undefined };
  });
}
