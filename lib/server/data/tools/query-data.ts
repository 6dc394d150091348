import 'server-only';
import { z } from 'zod';
import { defineTool } from '@/lib/tools/define-tool';
import type { Tool } from '@/lib/tools/tool';

export const queryData: Tool = {
  ...defineTool({
    name: 'query_data',
    title: { en: 'Query data', zh: '查询数据' },
    description:
      'Run one DuckDB SELECT over the tables in this conversation. Use it for every count, sum, ranking or join. Its result becomes a table too.',
    input: z.object({
      sql: z
        .string()
        .min(1)
        .max(20_000)
        .meta({ label: 'SQL', contentMediaType: 'application/sql' }),
    }),
    timeoutMs: 60_000,
    run: ({ sql }, { query }) => query(sql),
  }),
  sealed: true,
};
