export const CHART_TYPES = ['bar', 'line', 'pie'] as const;
export const MAX_POINTS = 200;
export const MAX_SERIES = 6;
export const MAX_SLICES = 10;
export const MAX_VALUE = 1e30;
export const MAX_TEXT = 100;

export interface Point {
  label: string;
  value: number;
  series: string;
}

export interface Chart {
  type: (typeof CHART_TYPES)[number];
  title: string;
  unit: string;
  points: Point[];
}

/** Points by label and series, both in order of first appearance. */
export function tabulate(points: Point[]) {
  const series = [...new Set(points.map((point) => point.series))];
  const rows: { label: string; values: (number | undefined)[] }[] = [];
  const cells = points.map(({ label, value, series: name }) => {
    const column = series.indexOf(name);
    // A label that comes again in one series, as Monday does in a fortnight, is a new row.
    let row = rows.find((other) => other.label === label && other.values[column] === undefined);
    if (!row) {
      row = { label, values: [] };
      rows.push(row);
    }
    row.values[column] = value;
    return { row: rows.indexOf(row), column, value };
  });
  return { series, rows, cells };
}
