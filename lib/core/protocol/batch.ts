import * as z from 'zod/mini';
import { isObject, type JsonObject } from '@/lib/core/json/parse-json';
import { MAX_BATCH_ROWS } from './limits';
import type { ToolSpec } from './tool-spec';

const object = z.record(z.string(), z.unknown());
const rowNumber = z.int().check(z.gte(0), z.lt(MAX_BATCH_ROWS));
const byRow = <Value extends z.ZodMiniType>(value: Value) => z.record(z.string(), value);

/** The calls that one `call_for_each` stands for. They are fixed when it is planned. */
export const batch = z.object({
  /** Its approval's id. A batch of reads has none. */
  id: z.optional(z.string()),
  tool: z.looseObject({ name: z.string() }) as unknown as z.ZodMiniType<ToolSpec>,
  /** The arguments that differ by row, as dotted paths, and the names of the columns that are not sent. */
  sent: z.array(z.string()),
  context: z.array(z.string()),
  input: z.object({
    shared: object,
    rows: z.array(z.object({ own: object, context: z.array(z.unknown()) })),
  }),
  /** Why the tool refuses a row as it stands. */
  faults: byRow(z.string()),
  /** The rows whose arguments an earlier row has too. */
  repeats: z.array(rowNumber),
  /** Set if the rows came from a table that lacks some. */
  incomplete: z.optional(z.string()),
});

export const rowState = z.object({
  /** `failed` means that the service plainly refused it. A row that is `unknown` may have run. */
  state: z.enum(['waiting', 'done', 'failed', 'unknown', 'not-run']),
  /** How many times it was refused before. */
  attempt: z.optional(z.int()),
  detail: z.optional(z.string()),
  /** What was sent, if the person changed it. */
  input: z.optional(object),
});

/** The rows that a person approves, and what they changed. */
export const rowChoice = z.object({
  rows: z.array(rowNumber).check(z.minLength(1), z.maxLength(MAX_BATCH_ROWS)),
  /** For rows that were refused: which try this is. Only one request gets each. */
  attempts: z.optional(byRow(z.int())),
  edits: z.optional(byRow(object)),
  shared: z.optional(object),
  /** The others go on waiting for their approval. */
  isTrial: z.optional(z.boolean()),
});

export type Batch = z.infer<typeof batch>;
export type RowState = z.infer<typeof rowState>;
export type RowStates = Record<string, RowState>;
export type RowChoice = z.infer<typeof rowChoice>;

function merge(shared: JsonObject, own: JsonObject): JsonObject {
  const both = Object.entries(own).map(([key, value]) => [
    key,
    isObject(value) && isObject(shared[key]) ? merge(shared[key], value) : value,
  ]);
  return { ...shared, ...Object.fromEntries(both) };
}

/** What one row sends. The page shows this, and the server runs it. */
export function argumentsOf(
  { input }: Batch,
  row: number,
  choice?: Partial<RowChoice>,
): JsonObject {
  return merge(choice?.shared ?? input.shared, choice?.edits?.[row] ?? input.rows[row]?.own ?? {});
}

function leavesOf(value: unknown, path: string[] = []): [string, string][] {
  return isObject(value) && Object.keys(value).length > 0
    ? Object.entries(value).flatMap(([key, child]) => leavesOf(child, [...path, key]))
    : [[path.join('.'), JSON.stringify(value)]];
}

/** The batch with a column for each further argument that the person has changed in some row. */
export function withEditedColumns(
  batch: Batch,
  changed: [row: string, input?: JsonObject][],
  choice?: Partial<RowChoice>,
): Batch {
  const sent = new Set(batch.sent);
  for (const [row, input] of changed) {
    if (!input) continue;
    const [before, after] = [
      argumentsOf(batch, Number(row), { shared: choice?.shared }),
      input,
    ].map((one) => new Map(leavesOf(one)));
    for (const path of new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])) {
      const isShown = batch.sent.some(
        (own) => `${path}.`.startsWith(`${own}.`) || own.startsWith(`${path}.`),
      );
      if (path && !isShown && before?.get(path) !== after?.get(path)) sent.add(path);
    }
  }
  return sent.size > batch.sent.length ? { ...batch, sent: [...sent] } : batch;
}

export const asSent = (batch: Batch, states: RowStates) =>
  withEditedColumns(
    batch,
    Object.entries(states).map(([row, { input }]) => [row, input]),
  );

export function tickedAtFirst({ input, faults, repeats }: Batch): number[] {
  const repeated = new Set(repeats);
  return [...input.rows.keys()].filter((row) => !(row in faults) && !repeated.has(row));
}

export const atPath = (value: unknown, path: string) =>
  isObject(value) && path in value
    ? value[path]
    : path.split('.').reduce((node, key) => (isObject(node) ? node[key] : undefined), value);
