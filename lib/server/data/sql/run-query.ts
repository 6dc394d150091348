import 'server-only';
import { type Grid, MAX_ROWS } from '@/lib/core/data/table';
import { dataError } from '@/lib/core/errors/data';
import { withEngine } from './sql-engine';

const QUERY_SECONDS = 8;
const LOAD_SECONDS = 25;
const MAX_RESULT_MEGABYTES = 32;

export interface SqlTable {
  name: string;
  /** Equal keys mean equal contents. */
  key: string;
  columns: { name: string; sqlType: string }[];
  /** Each column as a JSON list. */
  readCells(): Uint8Array[];
}

interface Query {
  owner: string;
  sql: string;
  tables: SqlTable[];
  timeZone: string;
  signal: AbortSignal;
}

interface Reply {
  missing?: string[];
  grid?: Grid;
  refusal?: 'not-a-query' | 'too-large';
  error?: string;
}

/** Runs one statement that reads, over these tables and nothing else. Its own error comes back as text. */
export function runQuery({
  owner,
  sql,
  tables,
  timeZone,
  signal,
}: Query): Promise<Grid | { error: string }> {
  return withEngine(owner, async (engine) => {
    const send = (command: object, seconds = LOAD_SECONDS) =>
      engine.send<Reply>(command, seconds, signal);
    const wanted = Object.fromEntries(tables.map(({ name, key }) => [name, key]));
    const { missing = [] } = await send({ command: 'prepare', wanted });

    // A statement that names no table, such as SHOW TABLES, gets them all.
    const named = new Set(sql.toLowerCase().match(/\bt\d+\b/g) ?? missing);
    for (const { readCells, ...table } of tables) {
      if (!missing.includes(table.name) || !named.has(table.name)) continue;
      const { error } = await send({ command: 'load', ...table, cells: readCells() });
      if (error) return { error };
    }

    const limits = { maxRows: MAX_ROWS, maxCharacters: MAX_RESULT_MEGABYTES * 1e6 };
    const {
      grid,
      refusal,
      error = '',
    } = await send({ command: 'query', sql, timeZone, ...limits }, QUERY_SECONDS);
    if (refusal)
      throw dataError(`sql-${refusal}`, {
        values: { rows: MAX_ROWS, megabytes: MAX_RESULT_MEGABYTES },
      });
    return grid ?? { error };
  });
}
