import { skipError } from '@/lib/core/errors/source';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { followReference } from './follow-reference';

const MAX_NODES = 2000;
const MAX_DEPTH = 24;

/** Keywords that hold no schema, by the type of their value. All others are dropped. */
const PLAIN_KEYWORDS = {
  string: ['title', 'description', 'format', 'pattern', 'contentMediaType'],
  number: [
    ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
    ...['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'],
  ],
  boolean: ['uniqueItems', 'readOnly'],
};
const ANY_VALUE = ['const', 'default', 'dependentRequired'];
const ONE_SCHEMA = [
  ...['items', 'additionalItems', 'contains', 'additionalProperties', 'propertyNames'],
  ...['not', 'if', 'then', 'else'],
];
const SCHEMA_LIST = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const SCHEMA_MAP = ['properties', 'patternProperties', 'dependentSchemas'];
const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

/**
 * Someone else's schema as one plain tree, which a card can draw and a model can read: no `$ref`,
 * no `allOf` where it can be merged, and no keyword that costs tokens for nothing.
 */
export function inlineSchema(root: unknown, document: unknown): FieldSchema {
  let nodes = 0;

  function inline(given: unknown, open: unknown[]): FieldSchema {
    if (++nodes > MAX_NODES || open.length > MAX_DEPTH) throw skipError('schema-too-large');
    if (given === false) return { not: {} };
    const source: FieldSchema = Object(followReference(given, document));
    const { $ref } = Object(given);
    // Where a schema contains itself, only the type of the inner value is described.
    if ($ref && open.includes($ref)) return plainKeywords({ type: source.type });

    const child = (value: unknown) => inline(value, [...open, $ref]);
    const schema = plainKeywords(source);
    for (const [key, value] of Object.entries(source)) {
      if (Array.isArray(value)) {
        const listKey = key === 'items' ? 'prefixItems' : key;
        if (SCHEMA_LIST.includes(listKey)) schema[listKey] = value.map(child);
      } else if (ONE_SCHEMA.includes(key)) {
        schema[key] = key !== 'items' && typeof value === 'boolean' ? value : child(value);
      } else if (SCHEMA_MAP.includes(key)) {
        const entries = Object.entries(value ?? {}).map(([name, one]) => [name, child(one)]);
        schema[key] = Object.fromEntries(entries);
      }
    }
    // The choices of a real `oneOf` often overlap, and the service tells them apart by other means.
    const { oneOf, ...rest } = schema;
    return mergeAllOf(oneOf && !schema.anyOf ? { ...rest, anyOf: oneOf } : schema);
  }
  return inline(root, []);
}

function plainKeywords(source: FieldSchema): FieldSchema {
  const schema: FieldSchema = {};
  if ([source.type].flat().every((type) => TYPES.includes(type ?? ''))) schema.type = source.type;
  for (const [type, keys] of Object.entries(PLAIN_KEYWORDS)) {
    for (const key of keys) if (typeof source[key] === type) schema[key] = source[key];
  }
  for (const key of ANY_VALUE) if (source[key] !== undefined) schema[key] = source[key];
  if (Array.isArray(source.enum)) schema.enum = source.enum;
  if (Array.isArray(source.required)) schema.required = source.required.map(String);
  return schema;
}

function mergeAllOf({ allOf = [], ...own }: FieldSchema): FieldSchema {
  return (allOf as FieldSchema[]).reduce(merge, own);
}

/** A rule that both sides set differently stays in `allOf`, so that both still apply. */
function merge(into: FieldSchema, { properties, required, ...rules }: FieldSchema): FieldSchema {
  const merged = { ...rules, ...into };
  const clashes = Object.entries(rules).filter(
    ([key, rule]) =>
      !['title', 'description', 'default'].includes(key) &&
      JSON.stringify(merged[key]) !== JSON.stringify(rule),
  );
  if (clashes.length > 0) merged.allOf = [merged.allOf ?? [], Object.fromEntries(clashes)].flat();
  if (required) merged.required = [...new Set([...(into.required ?? []), ...required])];
  if (properties) {
    const added = Object.entries(properties).map(([name, property]) => [
      name,
      merge(into.properties?.[name] ?? {}, property),
    ]);
    merged.properties = { ...into.properties, ...Object.fromEntries(added) };
  }
  return merged;
}
