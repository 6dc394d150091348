import 'server-only';
import pLimit from 'p-limit';
import { z } from 'zod';
import { MAX_ROWS } from '@/lib/core/data/table';
import { dataError } from '@/lib/core/errors/data';
import { removeAll } from '@/lib/server/bytes/temp-folder';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { asOutput } from '@/lib/server/data/held/as-output';
import type { ConversationData } from '@/lib/server/data/held/conversation-data';
import { loadRows } from '@/lib/server/data/held/read-data';
import { defineTool } from '@/lib/tools/define-tool';
import { omitBlanks } from '@/lib/tools/omit-blanks';
import type { ToolContext } from '@/lib/tools/tool';
import { wildcard } from '../connector/build-catalog';
import type { Catalog, Connector } from '../connector/connector';
import {
  describeTables,
  isNamed,
  listColumnsOf,
  listNames,
  outlineTables,
  plainName,
} from './describe-tables';
import type { Dialect, Session, TableInfo } from './dialect';
import { RowFile } from './row-file';
import { saidBy, withSession } from './with-session';

const MAX_CONNECTIONS = 8;
const STARTS_AS_QUERY =
  /^(?:\s|\(|(?:--|#).*\n|\/\*(?:(?!\*\/)[\s\S])*\*\/)*(?:select|with|values|table)\b/i;
const CLOSING_SEMICOLON = /;\s*(?:--[^\n'"]*\s*|\/\*[^*'"]*\*\/\s*)?$/;

type DataContext = ToolContext & { data: ConversationData; keepsData?: boolean };

const loadDialect = async (url: string): Promise<Dialect> =>
  url.startsWith('postgres')
    ? (await import('./postgres')).postgres
    : (await import('./mysql')).mysql;

export async function databaseConnector({
  name,
  url,
  include,
  exclude = [],
  timeoutSeconds,
}: SourceConfig<'database'>): Promise<Connector> {
  const dialect = await loadDialect(url);
  const inTurn = pLimit(MAX_CONNECTIONS);
  // A second later than the tool's own limit, for when this process is no longer there to cancel.
  const seconds = Math.ceil(timeoutSeconds) + 1;
  const use = <T>(
    { signal, timeZone = 'UTC' }: { signal: AbortSignal; timeZone?: string },
    work: (session: Session) => Promise<T>,
  ) => withSession(dialect, url, { signal, timeZone, seconds }, work);

  const matches = (patterns: string[], table: TableInfo) =>
    patterns.some((pattern) =>
      [table.name, `public.${table.name}`].some((one) =>
        wildcard(plainName(pattern))(plainName(one)),
      ),
    );
  let tables: TableInfo[] = [];
  async function listTables(session: Session) {
    tables = (await session.listTables()).filter(
      (table) => (!include || matches(include, table)) && !matches(exclude, table),
    );
    return tables;
  }

  const describe = defineTool({
    name: 'describe',
    title: { en: `Look up tables in ${name}`, zh: `查看 ${name} 的表结构` },
    description: `The columns, keys, comments and sizes of tables in the database ${name}. Name the tables, or search for them. Use it before you query a table.`,
    input: z.preprocess(
      omitBlanks,
      z.object({
        tables: z
          .array(z.string())
          .max(50)
          .optional()
          .meta({ label: { en: 'Tables', zh: '表' } }),
        query: z
          .string()
          .max(1000)
          .optional()
          .meta({
            description: 'Words to search for',
            label: { en: 'Search for', zh: '查找内容' },
          }),
      }),
    ),
    readOnly: true,
    holdsNoData: true,
    run: async (input, context: DataContext) =>
      describeTables(await inTurn(() => use(context, listTables)), input, context.data.tokens),
  });

  function explain(error: unknown, sql: string): never {
    const said = saidBy(error);
    if (!said) throw error;
    const words = sql.match(/[\p{L}\d_.]+/gu) ?? [];
    const named = tables.filter((table) => words.some((word) => isNamed(table, word))).slice(0, 5);
    const known = named.map((table) => `${table.name}: ${listColumnsOf(table, 200)}`);
    const hint = words.some((word) => /^t\d+$/.test(word))
      ? 'This conversation’s tables (t1, t2…) are not in the database. Use query_data for them.'
      : `It has only its own tables: ${listNames(tables)}. Other data needs another tool.`;
    throw dataError('sql-failed', { detail: [said, ...(known[0] ? known : [hint])].join('\n') });
  }

  const query = defineTool({
    name: 'query',
    title: { en: `Query ${name}`, zh: `查询 ${name}` },
    description: `Run one ${dialect.name} SELECT in the database ${name}. Count, sum and join there, rather than fetch rows. Its result becomes a table.`,
    input: z.object({
      sql: z
        .string()
        .min(1)
        .max(20_000)
        .meta({ label: 'SQL', contentMediaType: 'application/sql' }),
    }),
    readOnly: true,
    async run({ sql }, context: DataContext) {
      if (!STARTS_AS_QUERY.test(sql)) throw dataError('sql-not-a-query');
      const { data, timeZone, keepsData, signal } = context;
      const file = new RowFile();
      try {
        await inTurn(() =>
          use(context, (session) =>
            session.query(
              sql.replace(CLOSING_SEMICOLON, ''),
              MAX_ROWS + 1,
              file,
              data.scope?.values,
            ),
          ),
        ).catch((error) => explain(error, sql));
        const incomplete = file.isCut
          ? `The result is partial: it was cut after ${file.rowCount} rows. Aggregate or filter in the database.`
          : file.shortened &&
            `The result is partial, as the database cut it short: ${file.shortened}`;
        const reading = await loadRows(
          data.visitor,
          { ...file.end(), timeZone, incomplete, tokens: data.tokens, inFull: !keepsData },
          signal,
        );
        for (const table of reading.tables) table.notes = file.notes[0] && file.notes;
        return asOutput(reading);
      } finally {
        file.isCut = true;
        removeAll(file.path);
      }
    },
  });

  let catalog: Catalog | undefined;
  return {
    async load(signal) {
      const all = await use({ signal }, listTables);
      const instructions = `It is a ${dialect.name} database of ${all.length} tables: ${outlineTables(all)}`;
      const entries = [describe, query].map((tool) => ({ id: tool.spec.name, tool }));
      if (catalog?.instructions !== instructions) catalog = { entries, skipped: [], instructions };
      return catalog;
    },
  };
}
