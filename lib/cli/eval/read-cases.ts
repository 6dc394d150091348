import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { chatSettings } from '@/lib/core/protocol/chat-request';
import type { EvalCase } from '@/lib/core/rehearsal/eval-case';
import { UsageError } from './usage-error';

const MAX_BYTES = 1024 * 1024;

const question = z.string('must be text; put it in quotes').trim().min(1, 'must not be empty');

const casesSchema = (tools: string[], folder: string) =>
  z
    .array(
      z.strictObject({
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
        settings: z
          .strictObject({
            ...chatSettings.shape,
            model: z.never('is chosen with --models').optional(),
          })
          .optional(),
        calls: z.array(
          z.strictObject({
            tool: z.enum(
              tools,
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
        ),
      }),
      'must be a list of cases, each starting with "- prompt:"',
    )
    .min(1, 'has no cases');

/** Every fault is reported with its line, before any model is paid. */
export async function readCases(file: string, tools: string[]): Promise<EvalCase[]> {
  const lineCounter = new LineCounter();
  const document = parseDocument(await readText(file), {
    lineCounter,
    prettyErrors: false,
    merge: true,
  });
  const at = (offset = 0) => `${file}:${lineCounter.linePos(offset).line}:`;
  // After the first syntax error, the rest are its echoes.
  const [broken] = document.errors;
  if (broken) throw new UsageError(`${at(broken.pos[0])} not valid YAML: ${broken.message}`);

  let content: unknown;
  try {
    content = document.toJS();
  } catch (error) {
    throw new UsageError(`${file}: not valid YAML: ${(error as Error).message}`);
  }
  const parsed = casesSchema(tools, dirname(file)).safeParse(content);
  if (parsed.success) return parsed.data;

  const faults = parsed.error.issues.map(({ path, message }) => {
    const nodes = [...path.keys(), path.length].map((depth) =>
      document.getIn(path.slice(0, depth), true),
    );
    const key = path.findLast((part) => typeof part === 'string');
    return `${at(nodes.findLast(isNode)?.range?.[0])} ${key ? `"${key}" ` : ''}${message}`;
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
