import 'server-only';
import { z } from 'zod';
import { defineTool } from '@/lib/tools/define-tool';
import type { Tool } from '@/lib/tools/tool';

export const createTable: Tool = {
  ...defineTool({
    name: 'create_table',
    title: { en: 'Extract a table', zh: '提取表格' },
    description:
      'Put records that you have read in a document into a table, which the user can download and you can query. Give every row the same fields, with its page if there is one.',
    input: z.object({
      title: z
        .string()
        .max(200)
        .meta({ label: { en: 'Title', zh: '标题' } }),
      rows: z
        .array(z.looseObject({}))
        .min(1)
        .meta({ label: { en: 'Rows', zh: '记录' } }),
    }),
    run: ({ rows }) => rows,
  }),
  sealed: true,
};
