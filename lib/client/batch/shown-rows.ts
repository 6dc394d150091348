import { asText } from '@/lib/core/json/parse-json';
import {
  argumentsOf,
  atPath,
  type Batch,
  type RowChoice,
  type RowState,
} from '@/lib/core/protocol/batch';
import type { CallPart } from '@/lib/core/reply/reply';

export type RowStatus = RowState['state'] | 'ready' | 'off' | 'repeat' | 'invalid';

export interface ShownRow {
  row: number;
  status: RowStatus;
  detail?: string;
  /** The arguments that differ by row, and then the context. */
  cells: unknown[];
}

export const cellText = (cell: unknown) => (cell === undefined ? '' : asText(cell));

export function cellsOf(
  batch: Batch,
  row: number,
  sent?: RowState,
  choice?: Partial<RowChoice>,
): unknown[] {
  const input = sent?.input ?? argumentsOf(batch, row, choice);
  return [
    ...batch.sent.map((path) => atPath(input, path)),
    ...(batch.input.rows[row]?.context ?? []).map((cell) => cell ?? undefined),
  ];
}

/** Only the server's word makes a row of a write "not run". */
export function outcomeRows({
  batch,
  rows = {},
  rowsVersion,
  state,
}: CallPart & { batch: Batch }): ShownRow[] {
  const isUnheard = Boolean(batch.id) && !rowsVersion && state !== 'denied' && state !== 'approval';
  return batch.input.rows.map((_, row) => {
    const known = rows[row];
    const isOpen = !known || known.state === 'waiting';
    const waits =
      state === 'running' && (known !== undefined || !batch.id || Object.keys(rows).length === 0);
    const open = waits ? 'waiting' : isUnheard && state !== 'running' ? 'unknown' : 'not-run';
    return {
      row,
      status: isOpen ? open : known.state,
      detail: known?.detail ?? batch.faults[row],
      cells: cellsOf(batch, row, known),
    };
  });
}

/** The rows that hold every word, in a cell, their status or its reason. */
export function filterShown(
  rows: ShownRow[],
  filter: string,
  statuses: Record<RowStatus, string>,
): ShownRow[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return rows;
  return rows.filter(({ cells, status, detail }) => {
    const text = [statuses[status], detail, ...cells.map(cellText)].join('\n').toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
