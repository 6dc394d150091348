import 'server-only';
import { z } from 'zod';
import { defineTool } from '@/lib/tools/define-tool';

export const createTable = defineTool({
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
  readOnly: true,
  sealed: true,
  isOfUse: ({ documents }) => documents > 0,
  run: ({ rows }) => rows,
});
