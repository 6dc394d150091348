import type { Table } from '@/lib/core/data/table';
import { isObject } from '@/lib/core/json/parse-json';
import type { CallPart } from './reply';

export type ShownResult = Pick<CallPart, 'output' | 'held'>;

/** What a share says about a result, of which it may hold only the start. */
export interface SharedFacts {
  isCut: boolean;
  tables: { path: string; name?: string; rowCount: number; partial?: Table['partial'] }[];
}

export function sharedFacts({ held }: ShownResult): SharedFacts | undefined {
  return (held as { shared?: SharedFacts } | undefined)?.shared;
}

/** The length of a result's first table, at a glance: it reads no rows. */
export function countRows(result: ShownResult): number | undefined {
  const known =
    sharedFacts(result) ?? (result.held?.value === undefined ? result.held?.stored : undefined);
  return known?.tables[0]?.rowCount ?? firstList(result.output, 0)?.length;
}

function firstList(value: unknown, depth: number): unknown[] | undefined {
  if (Array.isArray(value))
    return isObject(value.find((item) => item !== null)) ? value : undefined;
  if (!isObject(value) || depth > 6) return undefined;
  const rows = [value.rows, value.data, value.values].find(Array.isArray);
  if (rows && Array.isArray(value.columns)) return rows;
  for (const key in value) {
    const list = firstList(value[key], depth + 1);
    if (list) return list;
  }
}
