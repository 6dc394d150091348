import { type Schema, Validator } from '@cfworker/json-schema';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';

export interface Fault {
  /** The field's keys, joined with slashes. */
  path: string;
  /** The JSON Schema keyword that it breaks, and that keyword's value. */
  keyword: string;
  rule: string;
}

/** These only say that something inside them is wrong. */
const WRAPPERS = [
  'properties',
  'items',
  'prefixItems',
  'anyOf',
  'oneOf',
  'allOf',
  '$ref',
  'additionalProperties',
];

const keysOf = (pointer: string) =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~'));

const lookUp = (root: unknown, keys: string[]) =>
  keys.reduce((node, key) => (node as Record<string, unknown> | undefined)?.[key], root);

/** What a form can point at. Whatever this misses, or can't check, the server still refuses. */
export function findFaults(schema: FieldSchema, input: unknown): Fault[] {
  try {
    const { errors } = new Validator(structuredClone(schema) as Schema, '2020-12', false).validate(
      input,
    );
    return errors
      .filter(({ keyword }) => !WRAPPERS.includes(keyword))
      .flatMap(({ keyword, keywordLocation, instanceLocation }) => {
        const rule = lookUp(schema, keysOf(keywordLocation));
        const path = keysOf(instanceLocation);
        if (keyword !== 'required') {
          return path.length > 0 ? { path: path.join('/'), keyword, rule: String(rule) } : [];
        }
        const missing = [rule ?? []]
          .flat()
          .filter((key) => lookUp(input, [...path, String(key)]) === undefined);
        return missing.map((key) => ({ path: [...path, key].join('/'), keyword, rule: '' }));
      });
  } catch {
    return [];
  }
}
