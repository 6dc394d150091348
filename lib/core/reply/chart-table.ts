import { makeTable } from '@/lib/core/data/reading/make-table';
import type { Cell, Table } from '@/lib/core/data/table';
import type { CallPart } from './reply';

/** How many of a chart's values the model is told. */
export const TOLD_POINTS = 30;

/** The points that a chart's query gave, as a table. */
export function chartTable({ output }: Pick<CallPart, 'output'>, most?: number): Table | undefined {
  const { queried } = Object(output);
  if (!Array.isArray(queried)) return undefined;
  const points: Record<string, Cell>[] = queried.slice(0, most).map(Object);
  const names = ['label', ...(points.some(({ series }) => series) ? ['series'] : []), 'value'];
  return makeTable(names.map((name) => ({ name, cells: points.map((one) => one[name] ?? null) })));
}
