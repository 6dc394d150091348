import 'server-only';
import { z } from 'zod';
import { batchError } from '@/lib/core/errors/batch';
import { CALL_FOR_EACH, MAX_BATCH_ROWS } from '@/lib/core/protocol/limits';
import { isRead, planBatch, targetOf } from '@/lib/server/batch/plan-batch';
import { readEachRow } from '@/lib/server/batch/read-each-row';
import type { RunContext } from '@/lib/server/runner/setup';
import { defineTool } from '@/lib/tools/define-tool';

/** By itself it only reads. Rows that change something go through `lib/server/approvals`. */
export const callForEach = defineTool({
  name: CALL_FOR_EACH,
  title: { en: 'Call for each row', zh: '逐行调用' },
  description: `Call another tool once for each row of a query, up to ${MAX_BATCH_ROWS}. Use it in place of many calls, to read or to change things: the user approves a change once, for all rows. The results become one table.`,
  input: z.object({
    tool: z.string().meta({ label: { en: 'Tool', zh: '工具' } }),
    sql: z.string().min(1).max(20_000).meta({
      description:
        'A DuckDB SELECT over t1, t2… A column named as one of the tool’s parameters is sent as that ("address.city" for a nested one). Add others, under other names, that help the user to recognise a row',
      label: 'SQL',
      contentMediaType: 'application/sql',
    }),
    arguments: z
      .looseObject({})
      .optional()
      .meta({
        description: 'Those that are the same for every row',
        label: { en: 'For every row', zh: '所有行共用' },
      }),
  }),
  timeoutMs: 290_000,
  readOnly: true,
  isOfUse: ({ tables, hasSources }) => hasSources || tables.length > 0,
  async run(request, context: RunContext) {
    const tool = targetOf(context, request.tool);
    if (!isRead(tool)) throw batchError('not-read-only', { values: { tool: request.tool } });
    return readEachRow(context, tool, await planBatch(context, request, context.signal));
  },
});
