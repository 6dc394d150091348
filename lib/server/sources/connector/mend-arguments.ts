import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { isObject, parseJson } from '@/lib/core/json/parse-json';
import { quoteInexact } from '@/lib/core/json/quote-inexact';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { propertySchema, withoutNull } from '@/lib/core/schema/read-schema';
import { findFaults } from '@/lib/core/schema/validate';

const MAX_QUOTED_DEPTH = 16;

const fits = (schema: FieldSchema, value: unknown) => findFaults(schema, value).length === 0;

/**
 * Models quote numbers and objects, and write null for what they mean to leave out. A value is
 * changed only if it is invalid as written and has one other reading. Servers call a field with a
 * default required, and leaving that out means the default.
 */
export function mendArguments(schema: FieldSchema, value: unknown): unknown {
  if (fits(schema, value)) return value;
  const shape = withoutNull(schema);
  if (Array.isArray(value)) return value.map((item) => mendArguments(shape.items ?? {}, item));
  if (isObject(value)) {
    const isLeftOut = (key: string) =>
      !shape.required?.includes(key) && !fits(shape.properties?.[key] ?? {}, null);
    const defaults = (shape.required ?? [])
      .map((key) => [key, propertySchema(shape, key).default] as const)
      .filter(([key, fallback]) => fallback !== undefined && !Object.hasOwn(value, key));
    return Object.fromEntries(
      [...Object.entries(value), ...defaults]
        .filter(([key, field]) => field !== null || !isLeftOut(key))
        .map(([key, field]) => [key, mendArguments(propertySchema(shape, key), field)]),
    );
  }
  const reading = otherReading(shape, value);
  return reading !== undefined && fits(schema, reading) ? reading : value;
}

function otherReading(schema: FieldSchema, value: unknown): unknown {
  if (Number.isSafeInteger(value)) return String(value);
  const parsed = typeof value === 'string' ? parseJson(quoteInexact(value)) : undefined;
  if (parsed === null || typeof parsed === 'string' || nestsDeeper(parsed, MAX_QUOTED_DEPTH))
    return undefined;
  return typeof parsed === 'object' ? mendArguments(schema, parsed) : parsed;
}
