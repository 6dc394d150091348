import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { YAMLException } from 'js-yaml';
import { z } from 'zod';
import type { EvalCase } from '@/lib/core/eval-cases/eval-case';
import { chatSettings } from '@/lib/core/protocol/chat-request';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { lineFinder, parseYaml } from './parse-yaml';
import { UsageError } from './usage-error';

const MAX_BYTES = MEGABYTE;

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
  const text = await readText(file);
  let content: unknown;
  try {
    content = parseYaml(text);
  } catch (error) {
    const { mark, reason, message } = error as YAMLException;
    const [cause] = (reason ?? message).split('\n');
    throw new UsageError(`${file}:${mark ? `${mark.line + 1}:` : ''} not valid YAML: ${cause}`);
  }
  const parsed = casesSchema(tools, isPersonal, dirname(file)).safeParse(content);
  if (parsed.success) return parsed.data;

  const lineOf = lineFinder(text);
  const faults = parsed.error.issues.map(({ path, message }) => {
    const key = path.findLast((part) => typeof part === 'string');
    return `${file}:${lineOf(path)}: ${key ? `"${key}" ` : ''}${message}`;
  });
  throw new UsageError(faults.join('\n'));
}

async function readText(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error) => {
    throw new UsageError(`${file} could not be read (${error.code}).`);
  });
  if (bytes.length > MAX_BYTES) throw new UsageError(`${file} is over 1 MB. Split it.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new UsageError(`${file} is not UTF-8. Save it again as UTF-8.`);
  }
}
