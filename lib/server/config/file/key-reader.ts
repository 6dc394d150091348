import { z } from 'zod';

/** Reads a configuration file's parts, and reports each fault by the path of its field. */
export class KeyReader {
  readonly ignoredKeys: string[] = [];

  constructor(readonly report: (fault: string) => void) {}

  read<T>(schema: z.ZodType<T>, value: unknown, path: string[]): T | undefined {
    if (schema instanceof z.ZodObject && typeof value === 'object' && value !== null) {
      this.checkKeys(Object.keys(value), Object.keys(schema.shape), path);
    }
    const parsed = schema.safeParse(value);
    for (const issue of parsed.error?.issues ?? []) {
      this.report(`${[...path, ...issue.path].join('.') || 'it'} ${issue.message}`);
    }
    return parsed.data;
  }

  /** A near miss is refused: ignoring `includes` would offer every tool. */
  checkKeys(given: string[], known: string[], path: string[]) {
    const stem = (key: string) => key.toLowerCase().replace(/[\s_-]|s$/g, '');
    for (const key of given.filter((name) => !known.includes(name))) {
      const place = [...path, key].join('.');
      const meant = known.find((name) => stem(name) === stem(key));
      if (meant) this.report(`${place} should be spelled "${meant}"`);
      else if (key !== 'type' && key !== 'disabled') this.ignoredKeys.push(place);
    }
  }
}
