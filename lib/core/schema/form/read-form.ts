import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { type Fault, findFaults } from '../validate';
import { type Entry, type RowsEntry, rowSchema, shapeOf } from './entry';
import { readNumber } from './read-number';

export type FormFault = Omit<Fault, 'message'>;

interface FormValue {
  /** Undefined when it is not set. */
  value?: unknown;
  /** The schema with each union narrowed to the variant that is shown. */
  shown: FieldSchema;
  /** What is on screen but is no value yet, such as half a number or two rows with one key. */
  unfinished: FormFault[];
}

/**
 * The value that the form shows, which may be sent once it has no faults. The server's validator
 * judges it, by `rules` where the form was drawn from a simpler schema.
 */
export function readForm(schema: FieldSchema, entry: Entry, rules = schema) {
  const { value, shown, unfinished } = read(schema, entry, []);
  const refused = value === undefined ? [] : findFaults(rules, value);
  // A union fails in every branch, and only the one on screen can be corrected.
  const onScreen = refused.length > 0 ? findFaults(shown, value) : [];
  const faults: FormFault[] = [...unfinished, ...(onScreen.length > 0 ? onScreen : refused)];
  return { value, faults, unfinished };
}

const fault = (keys: unknown[], keyword: string, rule = '') => ({
  path: keys.join('/'),
  keyword,
  rule,
});

function read(schema: FieldSchema, entry: Entry, keys: unknown[]): FormValue {
  const shown = entry.kind === 'blank' || entry.variant < 0 ? schema : shapeOf(schema, entry);
  switch (entry.kind) {
    case 'blank':
    case 'choice':
      return { value: entry.value, shown, unfinished: [] };
    case 'text':
      return { value: entry.text || undefined, shown, unfinished: [] };
    case 'number': {
      if (!entry.text) return { shown, unfinished: [] };
      const { value, broken } = readNumber(shown, entry.text);
      return { value, shown, unfinished: broken ? [fault(keys, broken, String(shown.type))] : [] };
    }
    default:
      return readRows(shapeOf(schema, entry), entry, keys);
  }
}

function readRows(shape: FieldSchema, { kind, rows }: RowsEntry, keys: unknown[]): FormValue {
  if (!rows) return { shown: shape, unfinished: [] };
  const readings = rows.map((row, index) => {
    const key = row.key ?? index;
    const reading = read(rowSchema(shape, row, index), row.entry, [...keys, key]);
    return { ...row, ...reading, key };
  });

  const taken = new Set<unknown>();
  const unfinished = readings.flatMap(({ key, ownKey, value, unfinished: inside }) => {
    const here = (keyword: string) => [fault([...keys, key], keyword)];
    if (value === undefined) return ownKey || kind === 'list' ? here('required') : [];
    if (taken.has(key)) return here('uniqueKeys');
    taken.add(key);
    return ownKey && key === '' ? here('namedKeys') : inside;
  });

  const set = readings.filter(({ value }) => value !== undefined);
  if (kind === 'list') {
    // An unfinished item holds its place, so that the faults of later ones are shown on them.
    const value = readings.map((row) => row.value ?? null);
    return {
      value,
      shown: { ...shape, prefixItems: readings.map((row) => row.shown) },
      unfinished,
    };
  }
  const narrowed = Object.fromEntries(set.map(({ key, shown }) => [key, shown]));
  return {
    value: Object.fromEntries(set.map(({ key, value }) => [key, value])),
    shown: { ...shape, properties: { ...shape.properties, ...narrowed } },
    unfinished,
  };
}
