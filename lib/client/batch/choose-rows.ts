import { isObject } from '@/lib/core/json/parse-json';
import { argumentsOf, type Batch, type RowChoice, type RowStates } from '@/lib/core/protocol/batch';
import { type Fault, findFaults } from '@/lib/core/schema/validate';
import { cellsOf, type RowStatus, type ShownRow } from './shown-rows';

/** What a person has changed in a batch's form. */
export interface BatchDraft extends Pick<RowChoice, 'edits' | 'shared'> {
  /** By row and try, so that a tick doesn't carry over to a row that has since been refused. */
  ticks?: Record<string, boolean>;
}

const nextAttempt = (states: RowStates, row: number) =>
  states[row]?.state === 'failed' ? (states[row].attempt ?? 0) + 1 : 0;

export const tickKey = (states: RowStates, row: number) => `${row}:${nextAttempt(states, row)}`;

export const mayRun = (states: RowStates, row: number) =>
  !/done|unknown/.test(states[row]?.state ?? '');

/** Why each row can't be sent as it now stands. The server's own finding holds until the row is changed. */
export function findRowFaults(batch: Batch, draft: BatchDraft, describe: (fault: Fault) => string) {
  return batch.input.rows.map((_, row) => {
    const isChanged = draft.shared !== undefined || isObject(draft.edits?.[row]);
    if (!isChanged && !(row in batch.faults)) return undefined;
    const [fault] = findFaults(batch.tool.schema, argumentsOf(batch, row, draft));
    return fault ? describe(fault) : isChanged ? undefined : batch.faults[row];
  });
}

export function formRows(
  batch: Batch,
  states: RowStates,
  draft: BatchDraft,
  faults: (string | undefined)[],
): ShownRow[] {
  const repeats = new Set(batch.repeats);
  return batch.input.rows.map((_, row) => {
    const known = states[row];
    if (known && !mayRun(states, row))
      return { row, status: known.state, detail: known.detail, cells: cellsOf(batch, row, known) };
    const unticked: RowStatus | undefined =
      known?.state === 'failed' ? 'failed' : repeats.has(row) ? 'repeat' : undefined;
    const isTicked = draft.ticks?.[tickKey(states, row)] ?? !unticked;
    const status = faults[row] ? 'invalid' : isTicked ? 'ready' : (unticked ?? 'off');
    return {
      row,
      status,
      detail: faults[row] ?? known?.detail,
      cells: cellsOf(batch, row, undefined, draft),
    };
  });
}

export function toChoice(
  rows: number[],
  states: RowStates,
  { edits = {}, shared }: BatchDraft,
): RowChoice {
  const pick = <Value>(read: (row: number) => Value | undefined) =>
    Object.fromEntries(rows.flatMap((row) => (read(row) ? [[row, read(row) as Value]] : [])));
  return {
    rows,
    shared,
    edits: pick((row) => edits[row]),
    attempts: pick((row) => nextAttempt(states, row)),
  };
}
