import { isObject, type JsonObject } from '@/lib/core/json/parse-json';
import { MAX_COLUMNS } from '../table';
import { kindOf } from './cell-kind';

/** Rows that came in another shape than a list of records. */
export interface Shaped {
  records: JsonObject[];
  /** The fields of its object that it was made from, the rows' own first. None, if it is all of the value. */
  keys: string[];
}

const NAMES = /^(fields|columns?|cols|headers?|column_?(headers|names)|keys|names|schema|meta)$/i;
/** With fewer entries, a map or unnamed rows are more likely one thing's fields, or a shape's corners. */
const MANY = 20;

const isScalar = (value: unknown) => value === null || typeof value !== 'object';
const isRows = (value: unknown): value is unknown[][] =>
  Array.isArray(value) &&
  value.length > 0 &&
  value.every((row) => Array.isArray(row) && row.length <= MAX_COLUMNS && row.every(isScalar));

export function readOtherShape(node: unknown): Shaped | undefined {
  if (isObject(node)) return namedRows(node) ?? columns(node) ?? map(node);
  if (!isRows(node)) return undefined;
  const [top = [], ...rows] = node;
  const isName = (cell: unknown) => typeof cell === 'string' && kindOf(cell) === 'text';
  const hasNames =
    rows.length > 0 && top.length > 1 && top.every(isName) && new Set(top).size === top.length;
  if (hasNames && rows.every(({ length }) => length <= top.length))
    return { records: toRecords(top, rows), keys: [] };
  const isEven = top.length > 1 && rows.every(({ length }) => length === top.length);
  return isEven && node.length >= MANY
    ? {
        records: toRecords(
          top.map((_, at) => `column_${at + 1}`),
          node,
        ),
        keys: [],
      }
    : undefined;
}

function toRecords(given: unknown[], rows: unknown[][]): JsonObject[] {
  const names = given.map((name, at) =>
    given.indexOf(name) === at ? String(name) : `${name}_${at + 1}`,
  );
  return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at] ?? null])));
}

/** `{fields: [...], items: [[...], ...]}` */
function namedRows(node: JsonObject): Shaped | undefined {
  const keys = Object.keys(node);
  const namesKey = keys.find((key) => NAMES.test(key) && Array.isArray(node[key]));
  const rowsKey = namesKey && keys.find((key) => key !== namesKey && isRows(node[key]));
  if (!namesKey || !rowsKey) return undefined;
  const names = (node[namesKey] as unknown[]).map((head) => Object(head).name ?? head);
  const rows = node[rowsKey] as unknown[][];
  const fits =
    names.every((name) => typeof name === 'string') &&
    rows.every(({ length }) => length <= names.length);
  // Names that are records stay beside it, as a table of their own.
  return fits
    ? {
        records: toRecords(names, rows),
        keys: isObject((node[namesKey] as unknown[])[0]) ? [rowsKey] : [rowsKey, namesKey],
      }
    : undefined;
}

/** `{time: [...], temperature: [...]}` */
function columns(node: JsonObject): Shaped | undefined {
  const lists = Object.entries(node).filter((entry): entry is [string, unknown[]] =>
    Array.isArray(entry[1]),
  );
  const length = lists[0]?.[1].length ?? 0;
  const least = lists.length === Object.keys(node).length ? 2 : MANY;
  if (
    lists.length < 2 ||
    length < least ||
    !lists.every(([, list]) => list.length === length && list.every(isScalar))
  )
    return undefined;
  const records = Array.from({ length }, (_, row) =>
    Object.fromEntries(lists.map(([name, list]) => [name, list[row]])),
  );
  return { records, keys: lists.map(([name]) => name) };
}

const holdsRecords = (value: unknown): boolean =>
  Array.isArray(value)
    ? value.some((item) => !isScalar(item))
    : isObject(value) && Object.values(value).some(holdsRecords);

/** `{"2026-01-01": {...}, "2026-01-02": {...}}`, or many numbers by name. */
function map(node: JsonObject): Shaped | undefined {
  const entries = Object.entries(node);
  const areIds = entries.length > 1 && entries.every(([key]) => /\d/.test(key));
  if (entries.length >= MANY && entries.every(([, value]) => typeof value === 'number')) {
    return { records: entries.map(([key, value]) => ({ key, value })), keys: [] };
  }
  const [first] = Object.values(node);
  if ((!areIds && entries.length < 5) || !isObject(first) || holdsRecords(node)) return undefined;
  const fields = Object.keys(first);
  const isAlike = (value: unknown) =>
    isObject(value) && fields.filter((field) => field in value).length * 2 > fields.length;
  if (!entries.every(([, value]) => isAlike(value))) return undefined;
  const name = entries.some(([, value]) => 'key' in Object(value)) ? 'map_key' : 'key';
  return {
    records: entries.map(([key, value]) => ({ [name]: key, ...(value as JsonObject) })),
    keys: [],
  };
}
