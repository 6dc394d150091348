import { asOutput } from '@/lib/server/runner/keep-result';
import type { RunContext } from '@/lib/server/runner/setup';
import 'server-only';
import { z } from 'zod';
import { defineTool } from '@/lib/tools/define-tool';

export const queryData = defineTool({
  name: 'query_data',
  title: { en: 'Query data', zh: '查询数据' },
  description:
    'Run one DuckDB SELECT over the tables in this conversation. Use it for every count, sum, ranking or join. Its result becomes a table too.',
  input: z.object({
    sql: z.string().min(1).max(20_000).meta({ label: 'SQL', contentMediaType: 'application/sql' }),
  }),
  timeoutMs: 60_000,
  readOnly: true,
  sealed: true,
  isOfUse: ({ tables }) => tables.length > 0,
  async run({ sql }, { data, timeZone, keepsData, signal }: RunContext) {
    return asOutput(await data.query(sql, timeZone, !keepsData, signal));
  },
});
