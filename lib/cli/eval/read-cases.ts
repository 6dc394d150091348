import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { readYamlFile } from '@/lib/cli/read-yaml-file';
import type { EvalCase } from '@/lib/core/eval-cases/eval-case';
import { chatSettings } from '@/lib/core/protocol/chat-request';

const question = z.string('must be text; put it in quotes').trim().min(1, 'must not be empty');

const casesSchema = (tools: string[], isPersonal: (tool: string) => boolean, folder: string) =>
  z
    .array(
      z
        .strictObject({
          prompt: question,
          earlier: z.array(question, 'must be a list of questions').optional(),
          files: z
            .array(
              z
                .string()
                .transform((path) => resolve(folder, path))
                .refine(existsSync, 'names a file that does not exist'),
              'must be a list of paths',
            )
            .optional(),
          answer: z.json().optional(),
          figures: z.literal('found', 'must be "found"').optional(),
          approved: z.record(z.string(), z.array(z.string(), 'must be a list of texts')).optional(),
          locale: z.enum(['en', 'zh'], 'must be en or zh').optional(),
          settings: z
            .strictObject({
              ...chatSettings.shape,
              model: z.never('is chosen with --models').optional(),
            })
            .optional(),
          calls: z
            .array(
              z.strictObject({
                tool: z
                  .string()
                  .refine(
                    (tool) => tools.includes(tool) || isPersonal(tool),
                    `must be one of ${tools.slice(0, 40).join(', ')}${tools.length > 40 ? '…' : ''}`,
                  ),
                args: z.record(z.string(), z.json()).optional(),
                optional: z.boolean().optional(),
                result: z
                  .array(
                    z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])),
                    'must be a list of rows, each a list',
                  )
                  .optional(),
              }),
              'must be a list; write "calls: []" if no tool may be called',
            )
            .optional(),
        })
        .refine(({ calls, answer, figures }) => calls || figures || answer !== undefined, {
          path: ['calls'],
          error: 'must be a list; write "calls: []" if no tool may be called',
        }),
      'must be a list of cases, each starting with "- prompt:"',
    )
    .min(1, 'has no cases');

/** Every fault is reported with its line, before any model is paid. */
export async function readCases(
  file: string,
  tools: string[],
  isPersonal = (_: string) => false,
): Promise<EvalCase[]> {
  return readYamlFile(file, casesSchema(tools, isPersonal, dirname(file)));
}
