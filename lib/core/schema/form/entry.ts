import { isObject } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { findFaults } from '../validate';
import { readNumber } from './read-number';
import {
  accepts,
  type Blank,
  childSchema,
  declares,
  isBlank,
  type Variant,
  variantsOf,
} from './variants';

/**
 * What one field shows, which is all that the form knows: the value is read from it. An empty box,
 * a choice with no value and a list or group with no `rows` are "not set".
 */
export type Entry = BoxEntry | ChoiceEntry | RowsEntry | BlankEntry;

interface Shaped {
  /** Its place among the field's variants, or -1 for a value that fits none. */
  variant: number;
}

export interface BoxEntry extends Shaped {
  kind: 'text' | 'number';
  text: string;
  picker?: (typeof PICKERS)[number][0];
}

export interface ChoiceEntry extends Shaped {
  kind: 'choice';
  value?: unknown;
}

export interface RowsEntry extends Shaped {
  kind: 'list' | 'group';
  rows?: Row[];
}

export interface BlankEntry extends Shaped {
  kind: 'blank';
  value: Blank;
}

export interface Row {
  /** Stays with the row when one above it is removed. */
  id: number;
  /** A list's rows have none. */
  key?: string;
  /** The person named it, and can rename it. */
  ownKey?: boolean;
  entry: Entry;
}

/** The browser's pickers write exactly these forms, so a value keeps the one that it came in. */
const PICKERS = [
  ['date', /^(?!0000)\d{4}-\d\d-\d\d$/],
  ['datetime-local', /^(?!0000)\d{4}-\d\d-\d\dT([01]\d|2[0-3]):[0-5]\d$/],
] as const;

const UNSHAPED: FieldSchema = {};

export function shapeOf(schema: FieldSchema, { variant }: Shaped): FieldSchema {
  return variantsOf(schema)[variant]?.schema ?? UNSHAPED;
}

export function rowSchema(shape: FieldSchema, { key }: Pick<Row, 'key'>, index: number) {
  return childSchema(shape, key ?? index);
}

export function isSet(entry: Entry): boolean {
  if ('text' in entry) return entry.text !== '';
  return entry.kind === 'choice' || entry.kind === 'blank'
    ? entry.value !== undefined
    : entry.rows !== undefined;
}

/** Shows `value` whole, whether the schema accepts it or not. */
export function toEntry(schema: FieldSchema, value: unknown): Entry {
  if (value === undefined) return unsetEntry(schema);
  if (isBlank(value)) return { kind: 'blank', variant: 0, value };

  const variants = variantsOf(schema);
  const fitting = variants.filter((one) => canShow(one, value));
  const faults = fitting.map((one) => (fitting[1] ? misfit(one.schema, value) : 0));
  const best = fitting[faults.indexOf(Math.min(...faults))];
  const variant = best ? variants.indexOf(best) : -1;
  const kind = best?.kind ?? kindOf(value);

  if (kind === 'choice') return { kind, variant, value };
  if (kind === 'number') return { kind, variant, text: String(value) };
  if (kind === 'text') return { kind, variant, text: String(value), picker: pickerOf(value) };
  return { kind, variant, rows: toRows(best?.schema ?? UNSHAPED, Object(value)) };
}

/** Among shapes that all accept a value, the one that it names and whose fields it has comes first. */
function misfit(shape: FieldSchema, value: unknown): number {
  const fields = Object.entries(isObject(value) ? value : {});
  const isNamed = fields.some(
    ([key, field]) =>
      String(field).toLowerCase() === shape.title?.toLowerCase() ||
      childSchema(shape, key).enum?.length === 1,
  );
  const unknown = shape.properties ? fields.filter(([key]) => !declares(shape, key)).length : 0;
  return findFaults(shape, value).length + (isNamed ? 0 : 0.5) + unknown / 1000;
}

export function unsetEntry(schema: FieldSchema, variant = 0): Entry {
  const { kind = 'choice', schema: shape } = variantsOf(schema)[variant] ?? {};
  if (kind !== 'text' && kind !== 'number') return { kind, variant };
  return { kind, variant, text: '', picker: shape?.format === 'date' ? 'date' : undefined };
}

/** Ready to be filled in. A group keeps those fields of `former` that it has too. */
export function startEntry(schema: FieldSchema, variant = 0, former: unknown = {}): Entry {
  const entry = unsetEntry(schema, variant);
  const shape = shapeOf(schema, entry);
  if (entry.kind === 'list') return { ...entry, rows: [] };
  if (entry.kind !== 'group') return entry;

  const kept = Object.entries(isObject(former) ? former : {}).filter(
    ([key, value]) => declares(shape, key) && accepts(childSchema(shape, key), value),
  );
  const tags = (shape.required ?? []).flatMap((key) => {
    const [only, other] = variantsOf(childSchema(shape, key));
    return !other && only?.schema.enum?.length === 1 ? [[key, only.schema.enum[0]]] : [];
  });
  return { ...entry, rows: toRows(shape, Object.fromEntries([...tags, ...kept])) };
}

/** Adds a list's next item, one of a group's fields, or a map's entry with a key still to be named. */
export function addRow(shape: FieldSchema, rows: Row[], field: Pick<Row, 'key' | 'ownKey'> = {}) {
  const id = rows.reduce((next, row) => Math.max(next, row.id + 1), 0);
  return [...rows, { id, ...field, entry: startEntry(rowSchema(shape, field, rows.length)) }];
}

function toRows(shape: FieldSchema, value: Record<string, unknown>): Row[] {
  if (Array.isArray(value)) {
    return value.map((item, id) => ({ id, entry: toEntry(childSchema(shape, id), item) }));
  }
  const { required = [] } = shape;
  const given = new Map(Object.entries(value));
  return [...new Set([...given.keys(), ...required])].map((key, id) => ({
    id,
    key,
    ownKey: !declares(shape, key) && !required.includes(key),
    entry: toEntry(childSchema(shape, key), given.get(key)),
  }));
}

function kindOf(value: unknown): Variant['kind'] {
  if (typeof value === 'object') return Array.isArray(value) ? 'list' : 'group';
  if (typeof value === 'boolean') return 'choice';
  return typeof value === 'number' ? 'number' : 'text';
}

function canShow({ kind, schema }: Variant, value: unknown): boolean {
  if (kind === 'choice') return accepts(schema, value);
  // A long integer is a string, and so is what was typed in a number's box and isn't one.
  if (kind === 'number' && typeof value === 'string') {
    return readNumber(schema, value).value === value;
  }
  return kind === kindOf(value);
}

/** A picker would show 30 February as an empty box. */
function pickerOf(value: unknown) {
  const text = String(value);
  const day = text.slice(0, 10);
  const isReal = new Date(day).toJSON()?.startsWith(day);
  return PICKERS.find(([, form]) => isReal && form.test(text))?.[0];
}
