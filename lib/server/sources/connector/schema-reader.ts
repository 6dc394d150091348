import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { followReference } from './follow-reference';
import { mapChildren, mapSchemas } from './map-schemas';
import { tagChoices } from './tag-choices';

const MAX_NODES = 2000;

/** How many references deep a schema is written out: the first of these at which it fits. */
const DEPTHS = [12, 4, 2, 1];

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
const SAME_VALUE = ['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'dependentSchemas'];
const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

interface Trail {
  /** The references that lead here, and those of them that describe this very value. */
  open: string[];
  here: string[];
  isInner: boolean;
}

/** Reads the schemas of one tool from someone else's document. */
export class SchemaReader {
  /** The references at which a schema was cut short, each with its name among the definitions. */
  private readonly cuts = new Map<string, string>();
  private readonly parts: Record<string, FieldSchema> = {};

  constructor(
    readonly document: unknown,
    private readonly edit = (schema: FieldSchema) => schema,
  ) {}

  /**
   * One plain tree, which a card can draw and a model can read: no `allOf` where it can be merged,
   * and no keyword that costs tokens for nothing. Where it would contain itself or grow too large,
   * a value has only its type and a `$ref` to one of the `definitions`.
   */
  read(root: unknown, depths = DEPTHS): FieldSchema {
    let tree: FieldSchema | undefined;
    for (const depth of depths) tree ??= this.inline(root, depth, MAX_NODES);
    return mapSchemas(tree ?? this.inline(root, 0, Infinity) ?? {}, this.edit);
  }

  /** All that was cut from what has been read, or nothing if that is more than `limit` parts. */
  definitions(limit = Infinity): Record<string, FieldSchema> {
    // Reading one adds those that it refers to.
    for (const [$ref, name] of this.cuts) {
      if (this.cuts.size > limit) return {};
      this.parts[name] ??= this.read({ $ref }, []);
    }
    return this.parts;
  }

  private inline(root: unknown, maxDepth: number, maxNodes: number): FieldSchema | undefined {
    let nodes = 0;
    const visit = (given: unknown, { open, here, isInner }: Trail): FieldSchema => {
      if (++nodes > maxNodes) return {};
      if (given === false) return { not: {} };
      const source: FieldSchema = Object(followReference(given, this.document, {}));
      const { $ref } = Object(given);
      const passed = typeof $ref === 'string' ? [$ref] : [];
      // A choice that names its parent again adds no rule, and checking it would never end.
      if (here.includes($ref)) return plainKeywords({ type: source.type });
      if (passed.length > 0 && isInner && (open.includes($ref) || open.length >= maxDepth)) {
        return { ...plainKeywords({ type: source.type }), $ref: this.cut($ref) };
      }

      const { oneOf, ...schema } = {
        ...plainKeywords(source),
        ...mapChildren(source, (child, keyword) =>
          visit(child, {
            open: [...open, ...passed],
            here: SAME_VALUE.includes(keyword) ? [...here, ...passed] : [],
            isInner: isInner || !SAME_VALUE.includes(keyword),
          }),
        ),
      };
      if (schema.anyOf) schema.anyOf = tagChoices(schema.anyOf, source.anyOf, source.discriminator);
      const choices = oneOf && tagChoices(oneOf, source.oneOf, source.discriminator);
      // The choices of a real `oneOf` often overlap, and the service tells them apart by other means.
      return mergeAllOf(
        choices ? { ...schema, [schema.anyOf ? 'oneOf' : 'anyOf']: choices } : schema,
      );
    };
    const tree = visit(root, { open: [], here: [], isInner: false });
    return nodes > maxNodes ? undefined : tree;
  }

  private cut(reference: string): string {
    const name = this.cuts.get(reference) ?? `part${this.cuts.size}`;
    this.cuts.set(reference, name);
    return `#/$defs/${name}`;
  }
}

function plainKeywords(source: FieldSchema): FieldSchema {
  const schema: FieldSchema = {};
  if ([source.type].flat().every((type) => TYPES.includes(type ?? ''))) schema.type = source.type;
  for (const [type, keys] of Object.entries(PLAIN_KEYWORDS)) {
    for (const key of keys) if (typeof source[key] === type) schema[key] = source[key];
  }
  for (const key of ANY_VALUE) if (source[key] !== undefined) schema[key] = source[key];
  if (Array.isArray(source.enum)) {
    // OpenAPI 3.0 documents mark an enum as nullable, and seldom list null in it.
    const isNullable = [source.type].flat().includes('null');
    schema.enum = isNullable ? [...new Set([...source.enum, null])] : source.enum;
  }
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
