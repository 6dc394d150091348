import 'server-only';
import { z } from 'zod';
import { defineTool } from '../define-tool';
import { omitBlanks } from '../omit-blanks';
import { CHART_TYPES, MAX_POINTS, MAX_SERIES, MAX_SLICES, MAX_TEXT, MAX_VALUE } from './chart';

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
      optionLabels: {
        bar: { en: 'Bar', zh: '柱状图' },
        line: { en: 'Line', zh: '折线图' },
        pie: { en: 'Pie', zh: '饼图' },
      },
    }),
    title: text.meta({ label: { en: 'Title', zh: '标题' } }),
    unit: text.optional().meta({ label: { en: 'Unit', zh: '单位' } }),
    points: z
      .array(z.preprocess(omitBlanks, point))
      .min(1)
      .max(MAX_POINTS)
      .meta({ label: { en: 'Data', zh: '数据' } }),
  })
  .superRefine(({ type, points }, context) => {
    const refuse = (message: string) =>
      context.addIssue({ code: 'custom', path: ['points'], message });
    const seriesCount = new Set(points.map(({ series }) => series)).size;
    if (seriesCount > MAX_SERIES) refuse(`must have at most ${MAX_SERIES} series`);
    if (type !== 'pie') return;
    if (seriesCount > 1 || points.length > MAX_SLICES) {
      refuse(`a pie must have one series of at most ${MAX_SLICES} points; use a bar chart`);
    }
    if (points.some(({ value }) => value < 0) || points.every(({ value }) => value === 0)) {
      refuse('a pie must have no negative value and a total above zero; use a bar chart');
    }
  });

/** The browser draws the chart from the arguments, so there is nothing to do but check them. */
export const createChart = defineTool({
  name: 'create_chart',
  title: { en: 'Create chart', zh: '绘制图表' },
  description: 'Show the user a chart of numbers that you have.',
  input: z.preprocess(omitBlanks, input),
  run: ({ points }) => ({
    status: 'The user can see and download the chart.',
    points: points.length,
  }),
});
