import { asOutput } from '@/lib/server/data/held/as-output';
import type { RunContext } from '@/lib/server/runner/setup';
import 'server-only';
import { z } from 'zod';
import { defineTool } from '@/lib/tools/define-tool';

export const queryData = defineTool({
  name: 'query_data',
  title: { en: 'Query data', zh: '查询数据' },
  description:
    'Run one DuckDB SELECT over this conversation’s tables (t1, t2…), which come from files and tools’ results. Use it for every count, sum, ranking or join. Its result becomes a table too.',
  input: z.object({
    sql: z.string().min(1).max(20_000).meta({ label: 'SQL', contentMediaType: 'application/sql' }),
  }),
  timeoutMs: 60_000,
  readOnly: true,
  sealed: true,
  isOfUse: ({ tables, hasSources }) => hasSources || tables.length > 0,
  async run({ sql }, { data, timeZone, keepsData, signal }: RunContext) {
    return asOutput(await data.query(sql, timeZone, !keepsData, signal));
  },
});
