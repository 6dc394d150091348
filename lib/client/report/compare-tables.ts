import { showColumn } from '@/lib/client/table/show-column';
import type { Table } from '@/lib/core/data/table';

/** Pairs rows by their labels, never by their places. Undefined if the labels don't tell them apart. */
export function compareTables(now: Table, before?: Table) {
  if (!before) return undefined;
  const labels = now.columns
    .filter((column) => !showColumn(column).isAmount)
    .map(({ name }) => name);
  const cellsOf = (table: Table, name: string) =>
    table.columns.find((one) => one.name === name)?.cells;

  // The fewest leading labels that do, so that a row whose state has changed is still that row.
  for (let count = Math.min(1, labels.length); count <= labels.length; count++) {
    const [own = [], earlier = []] = [now, before].map((table) => {
      const columns = labels.slice(0, count).map((name) => cellsOf(table, name));
      return Array.from({ length: table.rowCount }, (_, row) =>
        JSON.stringify(columns.map((cells) => cells?.[row])),
      );
    });
    const [kept, rows] = [new Set(own), new Map(earlier.map((key, row) => [key, row]))];
    if (kept.size < own.length || rows.size < earlier.length) continue;
    return {
      added: own.filter((key) => !rows.has(key)).length,
      gone: earlier.filter((key) => !kept.has(key)).length,
      /** Undefined for a new row. */
      cellBefore: (row: number, name: string) =>
        cellsOf(before, name)?.[rows.get(own[row] ?? '') ?? -1],
    };
  }
}
