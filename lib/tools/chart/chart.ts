export const CHART_TYPES = ['bar', 'stacked', 'line', 'pie'] as const;
export const CHART_LABELS = {
  bar: { en: 'Bar', zh: '柱状图' },
  stacked: { en: 'Stacked', zh: '堆叠图' },
  line: { en: 'Line', zh: '折线图' },
  pie: { en: 'Pie', zh: '饼图' },
};
export const MAX_POINTS = 200;
/** A line that SQL gives can hold a few years of days. */
export const MAX_LINE_POINTS = 1100;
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

export interface ChartResult {
  status: string;
  points: number;
  /** The points, if they came from SQL and so are not among the arguments. */
  queried?: Point[];
  incomplete?: string;
}

/** Why these points can't be drawn as this type of chart. */
export function findChartFault(type: Chart['type'], points: { value: number; series?: string }[]) {
  const seriesCount = new Set(points.map(({ series }) => series)).size;
  const limit = type === 'line' ? MAX_LINE_POINTS : MAX_POINTS;
  if (points.length === 0 || points.length > limit)
    return `must have 1 to ${limit} points, not ${points.length}`;
  if (seriesCount > MAX_SERIES) return `must have at most ${MAX_SERIES} series`;
  if (type !== 'pie') return undefined;
  if (seriesCount > 1 || points.length > MAX_SLICES) {
    return `a pie must have one series of at most ${MAX_SLICES} points; use a bar chart`;
  }
  if (points.some(({ value }) => value < 0) || points.every(({ value }) => value === 0)) {
    return 'a pie must have no negative value and a total above zero; use a bar chart';
  }
}

interface Row {
  label: string;
  values: (number | undefined)[];
}

/** Points by label and series. Series are in order of first appearance. */
export function tabulate(points: Point[]) {
  const series = [...new Set(points.map((point) => point.series))];
  const found: Row[] = [];
  const placed = points.map(({ label, value, series: name }) => {
    const column = series.indexOf(name);
    // A label that comes again in one series, as Monday does in a fortnight, is a new row.
    let row = found.find((other) => other.label === label && other.values[column] === undefined);
    if (!row) {
      row = { label, values: [] };
      found.push(row);
    }
    row.values[column] = value;
    return { row, column, value };
  });
  const rows = mergeOrders(
    found,
    series.map((_, column) => placed.flatMap((cell) => (cell.column === column ? cell.row : []))),
  );
  return { series, rows, cells: placed.map((cell) => ({ ...cell, row: rows.indexOf(cell.row) })) };
}

const byDate = new Intl.Collator('en', { numeric: true }).compare;

/** One order that agrees with each series' own. Where they leave it open, the first to come leads. */
function mergeOrders(rows: Row[], orders: Row[][]): Row[] {
  const isDated = ({ label }: Row, index: number, order: Row[]) =>
    /^(19|20)\d\d(?!\d)/.test(label) && byDate(order[index - 1]?.label ?? '', label) < 0;
  if (orders.every((order) => order.every(isDated))) {
    return rows.toSorted((a, b) => byDate(a.label, b.label));
  }
  const merged = new Set<Row>();
  while (merged.size < rows.length) {
    const left = orders.map((order) => order.filter((row) => !merged.has(row)));
    const heads = rows.filter((row) => left.some((order) => order[0] === row));
    const free = heads.find((row) => left.every((order) => order.indexOf(row) <= 0));
    merged.add(free ?? (heads[0] as Row));
  }
  return [...merged];
}
