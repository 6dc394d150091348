import type { PastTurn } from '@/lib/core/context/history';
import { readNumbers } from '@/lib/core/figures/read-numbers';
import { TOLD_POINTS } from '@/lib/core/reply/chart-table';
import { CHART_LABELS, findChartFault } from './chart';
import 'server-only';
import { z } from 'zod';
import type { Grid } from '@/lib/core/data/table';
import { turnError } from '@/lib/core/errors/turn';
import { defineTool } from '../define-tool';
import { omitBlanks } from '../omit-blanks';
import {
  CHART_TYPES,
  type ChartResult,
  MAX_POINTS,
  MAX_TEXT,
  MAX_VALUE,
  type Point,
} from './chart';

const text = z.string().max(MAX_TEXT);
/** Models write a year as a number. */
const name = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), text);

const point = z.object({
  label: name.meta({ label: { en: 'Label', zh: '名称' } }),
  value: z
    .number()
    .refine((value) => Math.abs(value) <= MAX_VALUE, `must be at most ${MAX_VALUE}`)
    .meta({ label: { en: 'Value', zh: '数值' } }),
  series: name
    .optional()
    .meta({ description: 'Only to compare several', label: { en: 'Series', zh: '系列' } }),
});

const input = z
  .object({
    type: z.enum(CHART_TYPES).meta({
      label: { en: 'Type', zh: '类型' },
      optionLabels: CHART_LABELS,
    }),
    title: text.meta({ label: { en: 'Title', zh: '标题' } }),
    unit: text.optional().meta({ label: { en: 'Unit', zh: '单位' } }),
    sql: z.string().max(20_000).optional().meta({
      description: 'For data in a table, instead of points: SELECT a label, then numbers',
      label: 'SQL',
      contentMediaType: 'application/sql',
    }),
    points: z
      .array(z.preprocess(omitBlanks, point))
      .min(1)
      .max(MAX_POINTS)
      .optional()
      .meta({ label: { en: 'Data', zh: '数据' } }),
  })
  .superRefine(({ type, sql, points }, context) => {
    const message =
      Boolean(sql) === Boolean(points)
        ? 'give either sql or points'
        : points && findChartFault(type, points);
    if (message) context.addIssue({ code: 'custom', path: ['points'], message });
  });

/** The first column labels the points. A column of text after it names their series, or else each column of numbers is one. */
function toPoints({ columns, rows }: Grid): Point[] {
  const named = columns.length === 3 && columns[1]?.type === 'text';
  const first = named ? 2 : 1;
  return rows.flatMap((row) =>
    columns.slice(first).flatMap(({ name }, index) => {
      const cell = row[first + index] ?? null;
      const series = named ? String(row[1] ?? '–') : columns.length > 2 ? name : '';
      return cell === null
        ? []
        : { label: String(row[0] ?? '–').slice(0, MAX_TEXT), value: Number(cell), series };
    }),
  );
}

/** Whether the person wrote these values, or a tool that has nothing to do with tables has just given them. */
function wereGiven(points: { value: number }[], history: PastTurn[] = []): boolean {
  const calls = history.at(-1)?.steps.flatMap((step) => step.calls) ?? [];
  const results = calls.flatMap(({ name, result }) =>
    /^(get_weather|calculate|convert_currency)$/.test(name) ? result : [],
  );
  const texts = [...history.map(({ question }) => question), ...results];
  const known = new Set(
    texts.flatMap((text) => [
      ...readNumbers(text).map(({ value }) => value),
      ...(text.match(/-?\d+(\.\d+)?/g) ?? []).map(Number),
    ]),
  );
  return points.every(({ value }) => known.has(value));
}

const SHOWN = 'The user can see and download the chart.';

/** The browser draws the chart, from the arguments or from the points that their SQL gives. */
export const createChart = defineTool({
  name: 'create_chart',
  title: { en: 'Create chart', zh: '绘制图表' },
  description: 'Show the user a chart. For data in a table, give sql and never points.',
  readOnly: true,
  input: z.preprocess(omitBlanks, input),
  async run(
    { type, sql = '', points: given },
    { query, hasUnseenRows, history },
  ): Promise<ChartResult> {
    if (given && hasUnseenRows && !wereGiven(given, history)) {
      const detail =
        'points: you have seen only some rows of the data, so give sql instead, and let it compute the values';
      throw turnError('invalid-arguments', { detail });
    }
    if (given) return { status: SHOWN, points: given.length };
    const grid = await query(sql);
    if (grid.rows.length === 0)
      return {
        status: 'The query gave no rows, so the chart is empty.',
        points: 0,
        queried: [],
        incomplete: grid.incomplete,
      };
    const points = toPoints(grid);
    const detail = points.every(({ value }) => Math.abs(value) <= MAX_VALUE)
      ? findChartFault(type, points)
      : 'every column after the label must hold numbers';
    if (detail) throw turnError('invalid-arguments', { detail: `sql: ${detail}` });
    return { status: SHOWN, points: points.length, queried: points, incomplete: grid.incomplete };
  },
  forModel: ({ queried, ...result }) => ({
    ...result,
    values: queried
      ?.slice(0, TOLD_POINTS)
      .map(({ label, series, value }) => `${label} ${series}: ${value}`),
  }),
});
