import { isObject } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { findFaults } from '../validate';

/** One shape that a field may take, and the editor for it. A union has several. */
export interface Variant {
  kind: 'text' | 'number' | 'choice' | 'list' | 'group';
  schema: FieldSchema;
}

/** Values that an empty box could be mistaken for, so a person always picks them by name. */
export type Blank = null | '';

export const isBlank = (value: unknown): value is Blank => value === null || value === '';

export const accepts = (schema: FieldSchema, value: unknown) =>
  findFaults(schema, value).length === 0;

export function blanksOf(schema: FieldSchema): Blank[] {
  return ([null, ''] as const).filter((blank) => accepts(schema, blank));
}

const KINDS: Record<string, Variant['kind']> = {
  string: 'text',
  number: 'number',
  integer: 'number',
  array: 'list',
  object: 'group',
};
const ANY_TYPE = ['string', 'number', 'boolean', 'object', 'array'];
const ANYTHING: FieldSchema = {};

const known = new WeakMap<FieldSchema, Variant[]>();

/** Unions are flattened, and all their fixed values become one choice. */
export function variantsOf(schema: FieldSchema): Variant[] {
  const variants = known.get(schema) ?? joinChoices(split(schema));
  known.set(schema, variants);
  return variants;
}

function split(schema: FieldSchema): Variant[] {
  const { allOf, anyOf, oneOf, ...own } = schema;
  if (Array.isArray(allOf)) return split(allOf.reduce(merge, { ...own, anyOf, oneOf }));
  const branches = anyOf ?? oneOf;
  if (branches) {
    const { title: _, ...shared } = own;
    return branches.flatMap((branch) => split(merge(shared, unfold(branch))));
  }

  const options = 'const' in own ? [own.const] : own.enum;
  if (options) return choice(own, options);
  return [own.type ?? impliedType(own)].flat().flatMap((type) => {
    if (type === 'boolean') return choice(own, [true, false]);
    return KINDS[type] ? { kind: KINDS[type], schema: { ...own, type } } : [];
  });
}

function impliedType({ properties, additionalProperties, items }: FieldSchema) {
  if (properties || additionalProperties) return 'object';
  return items ? 'array' : ANY_TYPE;
}

function merge(shared: FieldSchema, branch: FieldSchema): FieldSchema {
  const merged = { ...shared, ...branch };
  if (shared.properties) merged.properties = { ...shared.properties, ...branch.properties };
  if (shared.required) merged.required = [...shared.required, ...(branch.required ?? [])];
  return merged;
}

function choice({ title, optionLabels }: FieldSchema, all: unknown[]): Variant[] {
  const options = all.filter((option) => !isBlank(option));
  const named = title && options.length === 1 && { [String(options[0])]: title };
  const schema = { enum: options, optionLabels: { ...named, ...optionLabels } };
  return options.length > 0 ? [{ kind: 'choice', schema }] : [];
}

function joinChoices(variants: Variant[]): Variant[] {
  const choices = variants.filter(({ kind }) => kind === 'choice');
  const options = choices.flatMap(({ schema }) => schema.enum);
  const schema = {
    enum: [...new Map(options.map((option) => [JSON.stringify(option), option])).values()],
    optionLabels: Object.assign({}, ...choices.map((one) => one.schema.optionLabels)),
  };
  return variants.flatMap((variant) => {
    if (variant.kind !== 'choice') return variant;
    return variant === choices[0] ? { ...variant, schema } : [];
  });
}

export const declares = ({ properties = {} }: FieldSchema, key: string) =>
  Object.hasOwn(properties, key);

/** The schema of an object's field, or of a list's item. */
export function childSchema(schema: FieldSchema, key: string | number): FieldSchema {
  const { properties, patternProperties, additionalProperties, prefixItems, items } = schema;
  const candidates =
    typeof key === 'number'
      ? [Object(prefixItems)[key], items]
      : declares(schema, key)
        ? [properties?.[key]]
        : [additionalProperties, ...Object.values(patternProperties ?? {})];
  return unfold(candidates.find(isObject) ?? ANYTHING);
}

/** A map, whose keys are the person's to name. */
export function takesOwnKeys({ properties, patternProperties, additionalProperties }: FieldSchema) {
  return Boolean(patternProperties ?? additionalProperties ?? !properties);
}

/** The places where a schema contains itself. Each is written out once a form gets that deep. */
const folded = new WeakMap<object, () => FieldSchema>();
const unfold = (schema: FieldSchema) => folded.get(schema)?.() ?? schema;

/** Lets each part be checked by itself. */
export function withoutReferences(root: FieldSchema): FieldSchema {
  function inline(node: unknown, open: string[]): unknown {
    if (Array.isArray(node)) return node.map((item) => inline(item, open));
    if (!isObject(node)) return node;
    const { $ref, ...own } = node;
    if (typeof $ref !== 'string') {
      return Object.fromEntries(Object.entries(node).map(([key, one]) => [key, inline(one, open)]));
    }
    const keys = $ref.split('/').slice(1);
    const target = keys.reduce((parent, key) => Object(parent)[key], root);
    const whole = { ...target, ...own };
    if (!open.includes($ref)) return inline(whole, [...open, $ref]);
    const fold = Object(inline(own, open));
    let unfolded: FieldSchema | undefined;
    // One that is its own choice, with no field between, would unfold for ever.
    const isOwnChoice = (whole.anyOf ?? whole.oneOf)?.some((one) => one.$ref === $ref);
    if (!isOwnChoice) folded.set(fold, () => (unfolded ??= Object(inline(whole, [$ref]))));
    return fold;
  }
  return inline(root, ['#']) as FieldSchema;
}
