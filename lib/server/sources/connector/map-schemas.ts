import type { FieldSchema } from '@/lib/core/protocol/tool-spec';

const ONE_SCHEMA = [
  ...['items', 'additionalItems', 'contains', 'additionalProperties', 'propertyNames'],
  ...['not', 'if', 'then', 'else'],
];
const SCHEMA_LIST = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const SCHEMA_MAP = ['properties', 'patternProperties', 'dependentSchemas'];

/** The keywords of a schema that hold schemas, with each of those converted. */
export function mapChildren(
  schema: FieldSchema,
  convert: (child: FieldSchema, keyword: string) => FieldSchema,
): FieldSchema {
  const children: FieldSchema = {};
  for (const [key, value] of Object.entries(schema)) {
    const child = (one: unknown) => convert(one as FieldSchema, key);
    if (Array.isArray(value)) {
      const listKey = key === 'items' ? 'prefixItems' : key;
      if (SCHEMA_LIST.includes(listKey)) children[listKey] = value.map(child);
    } else if (ONE_SCHEMA.includes(key)) {
      children[key] = key !== 'items' && typeof value === 'boolean' ? value : child(value);
    } else if (SCHEMA_MAP.includes(key)) {
      const entries = Object.entries(value ?? {}).map(([name, one]) => [name, child(one)]);
      children[key] = Object.fromEntries(entries);
    }
  }
  return children;
}

/** Edits a schema and each one inside it, the innermost first. */
export function mapSchemas(
  schema: FieldSchema,
  edit: (one: FieldSchema) => FieldSchema,
): FieldSchema {
  return edit({ ...schema, ...mapChildren(schema, (child) => mapSchemas(child, edit)) });
}
