import type { Column } from '@/lib/core/data/table';
import { writeCsv } from '@/lib/core/data/write-csv';
import { type Chart, tabulate } from './chart';

export function toCsv({ points, unit }: Chart, headings: { label: string; value: string }): string {
  const { series, rows } = tabulate(points);
  const columns: Column[] = [
    { name: headings.label, type: 'text', cells: rows.map(({ label }) => label) },
    ...series.map(
      (name, column): Column => ({
        name: (name || headings.value) + (unit && ` (${unit})`),
        type: 'float',
        cells: rows.map(({ values }) => values[column] ?? null),
      }),
    ),
  ];
  return writeCsv({ columns, rowCount: rows.length });
}
