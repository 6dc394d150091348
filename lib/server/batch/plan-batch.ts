import 'server-only';
import { shorten } from '@/lib/core/data/reading/notes';
import type { Cell, Grid } from '@/lib/core/data/table';
import { batchError } from '@/lib/core/errors/batch';
import { isObject, type JsonObject, parseJson } from '@/lib/core/json/parse-json';
import { quoteInexact } from '@/lib/core/json/quote-inexact';
import { argumentsOf, atPath, type Batch } from '@/lib/core/protocol/batch';
import { CALL_FOR_EACH, MAX_BATCH_ROWS } from '@/lib/core/protocol/limits';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { readNumber } from '@/lib/core/schema/form/read-number';
import { accepts } from '@/lib/core/schema/form/variants';
import { withValue } from '@/lib/core/schema/paging-fields';
import { propertySchema } from '@/lib/core/schema/read-schema';
import { parsed } from '@/lib/server/bytes/unparsed';
import { wholeOf } from '@/lib/server/data/held/as-output';
import type { RunnerSetup } from '@/lib/server/runner/setup';
import { tidyInput } from '@/lib/tools/define-tool';
import type { Tool } from '@/lib/tools/tool';

/** With its events, a batch has to fit one response on Vercel. */
const MAX_MEGABYTES = 2.5;
const CONTEXT_CHARACTERS = 120;

export interface BatchRequest {
  tool: string;
  sql: string;
  arguments?: JsonObject;
}

export interface PlannedBatch {
  batch: Batch;
  /** Each row's context in full, where `batch` has it shortened. */
  context?: Cell[][];
}

export function targetOf({ tools }: Pick<RunnerSetup, 'tools'>, name: string): Tool {
  const tool = tools.get(name);
  if (!tool || name === CALL_FOR_EACH)
    throw batchError('batch-tool-unknown', { values: { tool: name } });
  return tool;
}

/** The keys of the parameter that a column is named after, and its schema. */
function findParameter(root: FieldSchema, name: string) {
  const keys = Object.hasOwn(root.properties ?? {}, name) ? [name] : name.split('.');
  let schema = root;
  for (const [depth, key] of keys.entries()) {
    const { properties = {}, type } = schema;
    const isOpen =
      depth > 0 && (type ?? 'object') === 'object' && Object.keys(properties).length === 0;
    if (!Object.hasOwn(properties, key) && !isOpen) return undefined;
    schema = depth < keys.length - 1 ? propertySchema(schema, key) : (properties[key] ?? {});
  }
  return { keys, schema };
}

/** The engine gives decimals, lists and groups as text. Undefined leaves the argument out. */
function toArgument(schema: FieldSchema, cell: Cell, sqlType = ''): unknown {
  if (cell === null) return accepts(schema, null) ? null : undefined;
  // Where anything will do, the column's own type decides.
  if (
    typeof cell === 'string' &&
    Object.keys(schema).length === 0 &&
    /^DECIMAL|\[\]$|^(STRUCT|MAP|JSON)/.test(sqlType)
  )
    return parseJson(quoteInexact(cell)) ?? cell;
  if (accepts(schema, cell)) return cell;
  const text = String(cell);
  const readings = [
    readNumber(schema, text).value,
    /^[[{]/.test(text) ? parseJson(quoteInexact(text)) : text,
  ];
  return readings.find((reading) => accepts(schema, reading)) ?? readings[0];
}

const put = (input: JsonObject, path: string[], value: unknown) =>
  withValue(input, { path, schema: {}, required: false }, value);

/** Runs the query, and makes each of its rows the arguments of one call, as the tool will read them. */
export async function planBatch(
  setup: Pick<RunnerSetup, 'tools' | 'data' | 'timeZone'>,
  request: BatchRequest,
  signal: AbortSignal,
): Promise<PlannedBatch> {
  const tool = targetOf(setup, request.tool);
  const { name, schema } = tool.spec;
  const reading = await setup.data.query(request.sql, setup.timeZone, true, signal);
  const tooLarge = () =>
    batchError('batch-too-large', { values: { rows: MAX_BATCH_ROWS, megabytes: MAX_MEGABYTES } });
  if ((reading.tables[0]?.rowCount ?? 0) > MAX_BATCH_ROWS) throw tooLarge();
  const { columns, rows, incomplete } = parsed(wholeOf(reading)) as Grid;
  if (rows.length === 0) throw batchError('batch-no-rows');

  // Beside `arguments: {state: "closed"}`, a column `state` is the state that the row has now.
  const sent = columns.flatMap(({ name: column }, at) => {
    const parameter =
      atPath(request.arguments, column) === undefined && findParameter(schema, column);
    return parameter ? { ...parameter, column, at } : [];
  });
  if (sent.length === 0) {
    throw batchError('batch-no-argument', {
      values: { tool: name, parameters: Object.keys(schema.properties ?? {}).join(', ') },
    });
  }
  const isContext = (_: unknown, at: number) => !sent.some((one) => one.at === at);
  const context = rows.map((row) => row.filter(isContext));
  const batch: Batch = {
    tool: tool.spec,
    sent: sent.map(({ column }) => column),
    context: columns.filter(isContext).map((column) => column.name),
    input: {
      shared: request.arguments ?? {},
      rows: rows.map((row, at) => ({
        own: sent.reduce(
          (own, one) =>
            put(
              own,
              one.keys,
              toArgument(one.schema, row[one.at] ?? null, columns[one.at]?.duckdbType),
            ),
          {},
        ),
        context: (context[at] ?? []).map((cell) =>
          typeof cell === 'string' ? shorten(cell, CONTEXT_CHARACTERS) : cell,
        ),
      })),
    },
    faults: {},
    repeats: [],
    incomplete,
  };

  const seen = new Set<string>();
  let shared: JsonObject | undefined;
  for (const [at, row] of batch.input.rows.entries()) {
    const given = argumentsOf(batch, at);
    const checked = tool.check(given);
    if (!checked.ok) {
      batch.faults[at] = checked.issues.slice(0, 200);
      continue;
    }
    const tidy = Object(checked.input ?? tidyInput(tool, given));
    row.own = sent.reduce((own, { keys, column }) => put(own, keys, atPath(tidy, column)), {});
    shared ??= withoutEmptyGroups(
      sent.reduce((rest, { keys }) => put(rest, keys, undefined), tidy),
      row.own,
    );
    const key = JSON.stringify(row.own);
    if (seen.has(key)) batch.repeats.push(at);
    seen.add(key);
  }
  if (!shared)
    throw batchError('batch-all-invalid', { values: { tool: name }, detail: batch.faults[0] });
  batch.input.shared = shared;
  if (!isRead(tool) && JSON.stringify(batch).length > MAX_MEGABYTES * 1e6) throw tooLarge();
  return { batch, context };
}

export const isRead = ({ readOnly, approval }: Tool) => readOnly === true && !approval;

/** A group whose fields all come from columns is nothing that the rows share. */
const withoutEmptyGroups = (shared: JsonObject, own: JsonObject) =>
  Object.fromEntries(
    Object.entries(shared).filter(
      ([key, value]) => !(key in own && isObject(value) && Object.keys(value).length === 0),
    ),
  );
