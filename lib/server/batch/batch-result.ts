import { judgePage } from '@/lib/core/data/paging/judge-page';
import { isObject, type JsonObject } from '@/lib/core/json/parse-json';
import { argumentsOf, asSent, atPath, type Batch, type RowStates } from '@/lib/core/protocol/batch';
import { askedPage } from '@/lib/core/schema/paging-fields';
import { parsed } from '@/lib/server/bytes/unparsed';
import type { Tool, ToolResult } from '@/lib/tools/tool';
import type { PlannedBatch } from './plan-batch';

const THE_ROWS = /^(data|items|results?|records|rows|list|content|values?|edges|nodes|entries)$/i;

const ENVELOPE =
  /^(code|status|msg|message|success|ok|object|kind|url|errors?|errcode|errmsg|request_?id|incomplete\w*|read|summary|stopped)$|total|count|page|limit|offset|size|more|next|prev|cursor|token|start|skip/i;
/** The table's own columns. A row's or a result's field of the same name gets another. */
const RESERVED = ['outcome', 'error', 'item'];

/** What a wrapper says of itself, beyond its list and its paging. */
const ownFields = (wrapper: JsonObject) =>
  Object.entries(wrapper).filter(
    ([key, value]) => typeof value !== 'object' && value !== undefined && !ENVELOPE.test(key),
  );

/** What one row's call gave: a record, or a list of them, which may be only a page. */
export interface RowResult {
  items: JsonObject[];
  isList: boolean;
  partial?: ReturnType<typeof judgePage>;
  characters: number;
}

function findList(
  value: unknown,
  wrappers: JsonObject[] = [],
): { list: unknown[]; wrappers: JsonObject[] } | undefined {
  if (Array.isArray(value)) return { list: value, wrappers };
  if (!isObject(value) || 'id' in value || wrappers.length > 2) return undefined;
  const keys = Object.keys(value);
  const key = keys.length === 1 ? keys[0] : keys.find((one) => THE_ROWS.test(one));
  const list = key === undefined ? undefined : value[key];
  // A query's rows are lists of cells.
  if (Array.isArray(value.columns) && Array.isArray(list) && list.every(Array.isArray)) {
    const names = value.columns.map((column) => column?.name ?? column);
    return {
      list: list.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]]))),
      wrappers: [value],
    };
  }
  return findList(list, [...wrappers, value]);
}

export function readRowResult(
  tool: Tool,
  input: unknown,
  { forModel, page }: ToolResult,
): RowResult {
  const value = parsed(forModel);
  const facts = { headers: page?.headers, asked: askedPage(tool.spec.schema, input) };
  const listed = findList(value);
  const fields = listed?.wrappers.flatMap(ownFields) ?? [];
  // An order with its lines is a record, and its `total` is no count of rows.
  const found =
    fields.length > 0 &&
    !facts.asked &&
    !tool.sealed &&
    !judgePage(
      (listed?.wrappers ?? []).map(({ total: _, ...rest }) => rest),
      listed?.list.length ?? 0,
      facts,
    )
      ? undefined
      : listed;
  const around = Object.fromEntries(
    found ? fields.map(([key, field]) => [`list_${key}`, field]) : [],
  );
  const items = (found?.list ?? [value]).map((item) => ({
    ...around,
    ...(isObject(item) ? item : { result: item }),
  }));
  const partial = found && judgePage(found.wrappers, items.length, facts);
  return { items, isList: found !== undefined, partial, characters: JSON.stringify(items).length };
}

/** For the model: how many rows ended in each way. */
export function countOutcomes({ input, id }: Batch, states: RowStates): string {
  const all = [...input.rows.keys()].map((row) => states[row]?.state ?? 'not-run');
  const count = (state: string) => all.filter((one) => one === state).length;
  const notRun = count('not-run') + count('waiting');
  return [
    `Of ${all.length} rows: ${count('done')} done, ${count('failed')} failed, ${notRun} not run${count('unknown') ? `, ${count('unknown')} unknown` : ''}.`,
    count('unknown') > 0 &&
      'An unknown row may have run: never call it again unless the user asks.',
    id &&
      count('done') < all.length &&
      'The user chose the rows, and can run the others from the card. Don’t ask for them again.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** One table: each row's columns, its outcome and its result's fields. */
export function batchResult(
  { batch: planned, context }: PlannedBatch,
  states: RowStates,
  results: Map<number, RowResult>,
  stopped?: string,
) {
  const batch = asSent(planned, states);
  const taken = new Set(RESERVED);
  function unique(name: string, prefix: string) {
    let own = name;
    while (taken.has(own.toLowerCase())) own = prefix + own;
    taken.add(own.toLowerCase());
    return own;
  }
  const sentNames = batch.sent.map((path) => unique(path.replaceAll('.', '_'), 'row_'));
  const contextNames = batch.context.map((name) => unique(name, 'row_'));
  const fields = new Set([...results.values()].flatMap(({ items }) => items.flatMap(Object.keys)));
  const fieldNames = new Map([...fields].map((key) => [key, unique(key, 'result_')]));
  const hasLists = [...results.values()].some(({ isList }) => isList);
  const rows = batch.input.rows.flatMap((row, at) => {
    const {
      state = 'not-run',
      detail = batch.faults[at],
      input = argumentsOf(batch, at),
    } = states[at] ?? {};
    const { items = [], partial } = results.get(at) ?? {};
    const own: JsonObject = Object.fromEntries([
      ...batch.sent.map((path, column) => [sentNames[column], atPath(input, path) ?? null]),
      ...contextNames.map((name, column) => [name, (context?.[at] ?? row.context)[column]]),
    ]);
    own.outcome =
      state === 'waiting' ? 'not-run' : partial && !partial.unproved ? 'partial' : state;
    if (state !== 'done' || Object.keys(batch.faults).length > 0)
      own.error = state === 'done' ? null : (detail ?? null);
    return (items.length > 0 ? items : [{} as JsonObject]).map((item, index) => {
      const record = { ...own };
      if (hasLists) record.item = items.length > 0 ? index + 1 : null;
      for (const key in item) record[fieldNames.get(key) ?? key] = item[key];
      return record;
    });
  });

  const partials = [...results.values()].flatMap(({ partial }) => partial ?? []);
  const lacksRows = batch.input.rows.some(
    (_, at) => (!batch.id || states[at]?.state === 'done') && !results.has(at),
  );
  const isCut = partials.some(({ unproved }) => !unproved);
  const summary = [
    countOutcomes(batch, states),
    Object.values(states).some(({ input }) => input) &&
      'The user changed some values before approving. The table has what was sent, so go by that.',
    stopped && `It stopped early. ${stopped}`,
    hasLists &&
      'Each item of a result is a row, so the other columns repeat: don’t add them up. An empty list has one row whose item is null, so count(item).',
    isCut &&
      'Some results were only their first page. Use fetch_all_pages as the tool, with columns such as "arguments.id".',
  ];
  return {
    summary: summary.filter(Boolean).join(' '),
    rows,
    incomplete:
      batch.incomplete ?? (lacksRows || isCut ? 'Some rows lack their results.' : undefined),
    may_have_more: (!isCut && partials.length > 0) || undefined,
  };
}
