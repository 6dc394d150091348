import { firstWithin } from '@/lib/core/context/estimate-tokens';
import 'server-only';
import { z } from 'zod';
import { capTokens, estimateTokens } from '@/lib/core/context/estimate-tokens';
import { quoteName } from '@/lib/core/data/quote-sql';
import type { Grid } from '@/lib/core/data/table';
import type { RunContext } from '@/lib/server/runner/setup';
import { defineTool } from '@/lib/tools/define-tool';
import { omitBlanks } from '@/lib/tools/omit-blanks';

const MAX_ROWS = 200;

const input = z.object({
  table: z
    .string()
    .regex(/^t\d+$/)
    .meta({ description: 'Such as t1', label: { en: 'Table', zh: '表' } }),
  columns: z
    .array(z.string())
    .min(1)
    .optional()
    .meta({ label: { en: 'Columns', zh: '列' } }),
  from_row: z
    .int()
    .min(1)
    .max(1_000_000)
    .optional()
    .meta({ label: { en: 'From row', zh: '起始行' } }),
});

export const readTable = defineTool({
  name: 'read_table',
  title: { en: 'Read rows', zh: '阅读表格' },
  description:
    'Read a table’s text in full, a page at a time, to judge or summarise it. Name only the columns that you need. Never count or add up with it.',
  input: z.preprocess(omitBlanks, input),
  timeoutMs: 60_000,
  readOnly: true,
  sealed: true,
  holdsNoData: true,
  isOfUse: ({ tables, hasSources }) => hasSources || tables.length > 0,
  async run({ table, columns, from_row: from = 1 }, { data, query }: RunContext) {
    const list = columns?.map(quoteName).join() ?? '*';
    const grid: Grid = await query(
      `SELECT ${list} FROM ${table} LIMIT ${MAX_ROWS} OFFSET ${from - 1}`,
    );
    const names = grid.columns.map(({ name }) => name);
    const budget = (data.tokens - estimateTokens(JSON.stringify([names, grid.incomplete]))) * 0.9;
    const fitting = firstWithin(grid.rows, budget, JSON.stringify);
    // A row that is too long by itself is cut, or there would be no way past it.
    const cut = grid.rows
      .slice(0, 1)
      .map((row) =>
        row.map((cell) =>
          typeof cell === 'string' ? capTokens(cell, Math.max(30, budget / row.length)) : cell,
        ),
      );
    const rows = fitting.length > 0 ? fitting : cut;
    const count = data.tables.get(table)?.rowCount ?? 0;
    const next = from + rows.length;
    const read = `Rows ${from} to ${next - 1} of ${count}.${next <= count ? ` Read on with from_row ${next}.` : ''}`;
    return { read, columns: names, rows, incomplete: grid.incomplete };
  },
});
