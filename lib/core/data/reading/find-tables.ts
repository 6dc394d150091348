import { isObject, type JsonObject } from '@/lib/core/json/parse-json';
import type { PageFacts } from '../paging/judge-page';
import { judgePage } from '../paging/judge-page';
import type { Cell, Table } from '../table';
import { MAX_CELLS, MAX_COLUMNS } from '../table';
import { makeTable } from './make-table';
import { readOtherShape } from './other-shapes';

export interface FoundTable extends Table {
  /** The keys that lead to its list. */
  path: string[];
  /** For lists inside another table's rows: that table, and the column that the two join on. */
  parent?: { index: number; column: string; childColumn: string };
  /** The reader of format 2 didn't find it, so in a chat from then it has no name yet. */
  isNewKind?: boolean;
  /** For rows that came in another shape: the first of them as records, and the fields beside `path` that they took up. */
  reshaped?: { start: JsonObject[]; beside: string[] };
}

const MAX_TABLES = 12;
const MAX_WRAPPER_DEPTH = 6;
const MAX_FLATTENED_DEPTH = 3;
/** An object with more keys than this among the rows is a map, not a group of fields. */
const MAX_FLATTENED_KEYS = 40;

/**
 * The lists of records in a result, however they are wrapped, and the lists inside their rows.
 * The page calls it too, for a result that came whole, and finds the same tables in the same order.
 */
export function findTables(value: unknown, facts: PageFacts = {}): FoundTable[] {
  const found: FoundTable[] = [];
  // Rows that share no keys would fill gigabytes. Such a list stays as it is.
  const budget = { cells: MAX_CELLS };

  function visit(node: unknown, path: string[], wrappers: JsonObject[]) {
    if (found.length >= MAX_TABLES || path.length > MAX_WRAPPER_DEPTH) return;
    const position = found.length;
    const grid = isObject(node) && readGrid(node);
    const shaped = grid || isRecordList(node) ? undefined : readOtherShape(node);
    if (isRecordList(node)) addRecords(node.filter(isObject), path);
    else if (grid) found.push({ ...grid.table, path: [...path, grid.key] });
    else if (shaped) addRecords(shaped.records, [...path, ...shaped.keys.slice(0, 1)]);

    const [table, ...inside] = found.slice(position);
    if (table && shaped) {
      table.reshaped = { start: shaped.records.slice(0, 300), beside: shaped.keys.slice(1) };
      markNew(position);
    }
    const wraps = isObject(node) && !grid && (!table || Boolean(shaped?.keys.length));
    for (const [key, child] of wraps ? Object.entries(node) : []) {
      if (!table || !shaped?.keys.includes(key))
        visit(child, [...path, key], [...wrappers, node as JsonObject]);
    }
    if (!table) return;
    // A null is no row, but the service has counted it.
    const count = isRecordList(node) ? node.length : table.rowCount;
    table.partial = judgePage(
      grid || wraps ? [...wrappers, node as JsonObject] : wrappers,
      count,
      facts,
    );
    for (const child of inside)
      child.partial = table.partial && { unproved: table.partial.unproved };
    if (Array.isArray(node) && node.includes(null)) markNew(position);
  }

  function markNew(from: number) {
    for (const table of found.slice(from)) table.isNewKind = true;
  }

  function addRecords(records: JsonObject[], path: string[], link?: Link) {
    const lists = new Map<string, unknown[]>();
    const columns = flatten(records, '', 0, lists, budget);
    if (columns.length === 0 || columns.length > MAX_COLUMNS) return;
    if (link) columns.unshift({ name: link.name, cells: link.cells });

    const ids = lists.size > 0 ? columns.find(({ name }) => name === 'id')?.cells : undefined;
    const hasIds = ids && !ids.includes(null) && new Set(ids).size === ids.length;
    const key = hasIds
      ? { name: 'id', cells: ids }
      : { name: 'row', cells: records.map((_, at) => at + 1) };
    if (lists.size > 0 && !hasIds) columns.push(key);

    const table = makeTable(columns);
    const childColumn = table.columns[0]?.name ?? '';
    const index =
      found.push({ ...table, path, parent: link && { ...link.parent, childColumn } }) - 1;
    const column =
      table.columns[columns.findLastIndex(({ cells }) => cells === key.cells)]?.name ?? '';
    for (const [name, values] of lists) {
      const own = values.map((list) => ((list ?? []) as unknown[]).filter(isObject));
      const rows = own.flat();
      const cells = own.flatMap((list, at) => list.map(() => key.cells[at] ?? null));
      const position = found.length;
      if (position < MAX_TABLES) {
        addRecords(rows, [...path, name], {
          name: `parent_${key.name}`,
          cells,
          parent: { index, column },
        });
      }
      if (values.some((list) => (list as unknown[] | null)?.includes(null))) markNew(position);
    }
  }

  visit(value, [], []);
  return found;
}

interface Link {
  name: string;
  cells: Cell[];
  parent: { index: number; column: string };
}

/** A null among the records, as for one that was deleted, is no row. */
const holdsRecords = (value: unknown) =>
  Array.isArray(value) && value.every((item) => item === null || isObject(item));

function isRecordList(value: unknown): value is unknown[] {
  return holdsRecords(value) && (value as unknown[]).some(isObject);
}

const toCell = (value: unknown): Cell =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : ((value as Cell) ?? null);

/** Columns, with a group's fields as `group_field`. Lists of records are also put in `lists`. */
function flatten(
  records: unknown[],
  prefix: string,
  depth: number,
  lists: Map<string, unknown[]>,
  budget: { cells: number },
) {
  const fields = new Map<string, unknown[]>();
  const limit = depth === 0 ? MAX_COLUMNS : MAX_FLATTENED_KEYS;
  for (let row = 0; row < records.length; row++) {
    const record = records[row] as JsonObject | null;
    for (const key in record) {
      let values = fields.get(key);
      if (!values) {
        if (fields.size === limit || budget.cells < records.length) return [];
        budget.cells -= records.length;
        values = new Array(records.length).fill(null);
        fields.set(key, values);
      }
      values[row] = record[key] ?? null;
    }
  }

  return [...fields].flatMap(([key, values]): { name: string; cells: Cell[] }[] => {
    const name = prefix + key;
    if (!values.some((value) => typeof value === 'object' && value !== null)) {
      return [{ name, cells: values as Cell[] }];
    }
    const isGroup =
      depth < MAX_FLATTENED_DEPTH && values.every((value) => value === null || isObject(value));
    const group = isGroup ? flatten(values, `${name}_`, depth + 1, lists, budget) : [];
    if (group.length > 0) return group;
    if (values.every((value) => value === null || holdsRecords(value)) && values.some(isRecordList))
      lists.set(name, values);
    return [{ name, cells: values.map(toCell) }];
  });
}

/** `{columns, rows}`, as databases and `query_data` answer. A column that is said to be text stays text. */
function readGrid(node: JsonObject) {
  const key = ['rows', 'data', 'values'].find((name) => Array.isArray(node[name]));
  const [heads, rows] = [node.columns, key && node[key]] as [unknown, unknown[]];
  if (!key || !Array.isArray(heads) || heads.length === 0 || heads.length > MAX_COLUMNS)
    return undefined;
  if (!rows.every((row) => Array.isArray(row) && row.length === heads.length)) return undefined;
  const columns = heads.map((head, index) => ({
    name: String(head?.name ?? head),
    sqlType: head?.duckdbType?.toString() ?? (head?.type === 'text' ? 'VARCHAR' : undefined),
    cells: (rows as unknown[][]).map((row) => toCell(row[index])),
  }));
  return { key, table: makeTable(columns) };
}

/** The result with `replacement` in place of each table's list. Nothing else in it is copied. */
export function replaceTables(
  value: unknown,
  tables: FoundTable[],
  replacement: (index: number) => unknown,
): unknown {
  function replace(node: unknown, [key, ...rest]: string[], index: number): unknown {
    if (key === undefined) return replacement(index);
    const copy = { ...(node as JsonObject), [key]: replace(Object(node)[key], rest, index) };
    if (rest.length === 0)
      for (const taken of tables[index]?.reshaped?.beside ?? []) delete copy[taken];
    return copy;
  }
  return tables.reduce(
    (node, { path, parent }, index) => (parent ? node : replace(node, path, index)),
    value,
  );
}
