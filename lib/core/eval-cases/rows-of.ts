import { atPath } from '@/lib/core/protocol/batch';
import type { CallPart } from '@/lib/core/reply/reply';

/** What a call's SQL gave: a query's rows, a chart's points, or the arguments of each row of a batch. */
export function rowsOf({ output, batch }: CallPart): unknown[][] | undefined {
  if (batch)
    return batch.input.rows.map(({ own }) => batch.sent.map((path) => atPath(own, path) ?? null));
  const { rows, queried } = Object(output);
  return Array.isArray(rows)
    ? rows
    : queried?.map?.((point: object) => Object.values(point).filter((cell) => cell !== ''));
}
