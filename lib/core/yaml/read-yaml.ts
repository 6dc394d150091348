import type { YAMLException } from 'js-yaml';
import * as z from 'zod/mini';
import { lineFinder, parseYaml } from './parse-yaml';

const MAX_BYTES = 1024 * 1024;

/** What a YAML file holds, or else its faults, each as `name:line: cause`. */
export function readYaml<Content>(
  name: string,
  bytes: Uint8Array,
  schema: z.core.$ZodType<Content>,
): { content: Content; faults?: undefined } | { faults: string } {
  if (bytes.length > MAX_BYTES) return { faults: `${name} is over 1 MB. Split it.` };
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    return { faults: `${name} is not UTF-8. Save it again as UTF-8.` };
  }
  let content: unknown;
  try {
    content = parseYaml(text);
  } catch (error) {
    const { mark, reason, message } = error as YAMLException;
    const [cause] = (reason ?? message).split('\n');
    return { faults: `${name}:${mark ? `${mark.line + 1}:` : ''} not valid YAML: ${cause}` };
  }
  const parsed = z.safeParse(schema, content);
  if (parsed.success) return { content: parsed.data };

  const lineOf = lineFinder(text);
  const faults = parsed.error.issues.map(({ path, message }) => {
    const key = path.findLast((part) => typeof part === 'string');
    return `${name}:${lineOf(path)}: ${key ? `"${key}" ` : ''}${message}`;
  });
  return { faults: faults.join('\n') };
}
