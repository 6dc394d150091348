import { findTables, replaceTables } from '@/lib/core/data/reading/find-tables';
import { fileError } from '@/lib/core/errors/file';
import { isTooBusy } from '@/lib/core/json/is-too-busy';
import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { isObject, parseJson } from '@/lib/core/json/parse-json';
import { quoteInexact } from '@/lib/core/json/quote-inexact';
import type { FileReading } from './common/file-reading';
import { checkCount } from './common/limits';

/** More different keys than this make a map, which holds no table and is slow to walk. */
const MAX_KEYS = 100_000;

/** JSON or JSON lines. Undefined if it is neither. */
export function readJson(text: string): FileReading | undefined {
  if (isTooBusy(text)) throw fileError('attachment-too-complex');
  const keys = new Set<string>();

  for (const [key] of text.matchAll(/"[^"]*"\s*:/g)) {
    if (keys.add(key).size > MAX_KEYS)
      return { tables: [], documents: [{ pages: [text], paged: false }] };
  }
  const exact = quoteInexact(text.trim());
  const value = parseJson(exact) ?? parseJson(`[${exact.replace(/\n\s*/g, ',')}]`);
  if (value === undefined) return undefined;
  if (nestsDeeper(value)) throw fileError('attachment-too-complex');
  checkCount('cells', countCells([value]));
  const found = findTables(value);
  for (const { rowCount } of found) checkCount('rows', rowCount);
  const tables = found.map(({ path, ...table }) => {
    return { ...table, label: path.join('.') || undefined, leftOut: [], notes: table.notes ?? [] };
  });
  if (found[0] && !found[0].isNewKind && Array.isArray(value)) return { tables, documents: [] };

  // What stands around the lists, such as a currency or a date, is not lost.
  const rest = replaceTables(
    value,
    found,
    (index) => `(a table of ${found[index]?.rowCount} rows)`,
  );
  const page = found.length > 0 ? JSON.stringify(rest) : text;
  return { tables, documents: [{ pages: [page], paged: false }] };
}

/** The cells that these values would fill as rows: each gets one for every key that any has. */
function countCells(values: unknown[], rowCount = values.length): number {
  const fields = new Map<string, unknown[]>();
  const items: unknown[] = [];
  for (const value of values) {
    if (Array.isArray(value)) for (const item of value) isObject(item) && items.push(item);
    else if (isObject(value)) {
      for (const key in value) {
        if (!fields.has(key)) fields.set(key, []);
        if (typeof value[key] === 'object') fields.get(key)?.push(value[key]);
      }
    }
  }
  let count = fields.size * rowCount;
  for (const nested of fields.values()) {
    if (nested.length > 0) count += countCells(nested, rowCount);
  }
  return items.length > 0 ? count + countCells(items) : count;
}
