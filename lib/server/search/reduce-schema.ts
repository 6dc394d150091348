import type { FieldSchema } from '@/lib/core/protocol/tool-spec';

export interface Detail {
  /** The length of a description, which halves at each level of nesting. At 0 rules go too. */
  characters: number;
  /** A longer `enum` becomes a few examples in the description. */
  options: number;
  /** How many levels of objects show their fields. Deeper ones only name them. */
  depth: number;
}

/** Keywords that mean the same whatever is removed around them. */
const INDEPENDENT = [
  ...['const', 'default', 'format', 'pattern', 'multipleOf', 'uniqueItems'],
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
  ...['minLength', 'maxLength', 'minItems', 'maxItems'],
];
const SHORTEST_DESCRIPTION = 40;
const EXAMPLES = 4;

/** The schema with less detail. Rules are only ever removed, so what was valid stays valid. */
export function reduceSchema(schema: FieldSchema, detail: Detail): FieldSchema {
  const { characters, options, depth } = detail;
  const reduced: FieldSchema = schema.type ? { type: schema.type } : {};
  const notes = characters < SHORTEST_DESCRIPTION ? [] : [clip(schema.description, characters)];
  const inner = { characters: characters / 2, options, depth: depth - 1 };

  if (schema.enum && schema.enum.length <= options) reduced.enum = schema.enum;
  if (characters > 0) {
    for (const key of INDEPENDENT) if (schema[key] !== undefined) reduced[key] = schema[key];
    if (schema.enum && !reduced.enum)
      notes.push(`Such as ${JSON.stringify(schema.enum.slice(0, EXAMPLES))}.`);
  }

  const fields = Object.entries(schema.properties ?? {});
  if (depth > 0) {
    if (schema.required?.length) reduced.required = schema.required;
    if (fields.length > 0) {
      const entries = fields.map(([name, field]) => [name, reduceSchema(field, inner)]);
      reduced.properties = Object.fromEntries(entries);
    }
    if (schema.additionalProperties && !schema.patternProperties) {
      reduced.additionalProperties = reduceSchema(Object(schema.additionalProperties), inner);
    }
  } else if (characters > 0 && fields.length > 0) {
    const names = new Set([...(schema.required ?? []), ...fields.map(([name]) => name)]);
    notes.push(
      `Fields: ${[...names].slice(0, options).join(', ')}${names.size > options ? '…' : '.'}`,
    );
  }

  // Some providers refuse an array without `items`.
  if (schema.items || schema.prefixItems) {
    reduced.items = schema.prefixItems ? {} : reduceSchema(schema.items ?? {}, detail);
  }

  // Reduced choices may overlap, which `oneOf` would forbid.
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) reduced.anyOf = reduceEach(choices, detail);
  if (Array.isArray(schema.allOf)) reduced.allOf = reduceEach(schema.allOf, detail);

  const description = notes.join(' ').trim();
  return description ? { ...reduced, description } : reduced;
}

function reduceEach(schemas: FieldSchema[], detail: Detail): FieldSchema[] {
  const reduced = schemas.map((schema) => reduceSchema(schema, detail));
  return [...new Map(reduced.map((schema) => [JSON.stringify(schema), schema])).values()];
}

/** Ends after a sentence if there is one, or else after a word. */
function clip(text = '', characters: number): string {
  if (text.length <= characters) return text;
  const start = text.slice(0, characters).toWellFormed();
  return (
    /^.{20,}(?:[.!?](?=\s)|[。！？])/s.exec(start)?.[0] ?? `${start.replace(/\s+\S{0,20}$/, '')}…`
  );
}
