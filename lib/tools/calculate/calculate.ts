import 'server-only';
import { z } from 'zod';
import { defineTool } from '../define-tool';
import { evaluate } from './evaluate';

export const calculate = defineTool({
  name: 'calculate',
  title: { en: 'Calculate', zh: '计算' },
  description: 'Exact decimal arithmetic: + - * / ^ % ! sqrt round min max ln log.',
  readOnly: true,
  input: z.object({
    expression: z
      .string()
      .trim()
      .min(1)
      .max(500)
      .meta({ label: { en: 'Expression', zh: '算式' } }),
  }),
  run: ({ expression }) => evaluate(expression),
});
