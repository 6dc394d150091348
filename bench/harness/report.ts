import { SIDE_NAMES, type SideName } from './side';
import { type Figure, median, type Target } from './workload';

export type Sample = Figure & { side: SideName };

const format = (value: number, unit: string) =>
  `${Number(value.toFixed(value < 100 ? 1 : 0)).toLocaleString('en')} ${unit}`.trim();

function medianOf(samples: Sample[], side: SideName): Figure | undefined {
  const runs = samples.filter((sample) => sample.side === side);
  const bases = runs.flatMap(({ base }) => base ?? []);
  const base = bases.length > 0 ? median(bases) : undefined;
  return runs[0] && { ...runs[0], value: median(runs.map(({ value }) => value)), base };
}

function describeFigure({ value, base, unit, target }: Figure, floor?: number): string {
  const amount = format(value, unit);
  if (base !== undefined) return `${(value / base).toFixed(2)}× (${format(base, '')} → ${amount})`;
  return floor && target && 'times' in target
    ? `${(value / floor).toFixed(2)}× (${amount})`
    : amount;
}

function readTarget(target: Target, unit: string, reference = Number.NaN) {
  if ('times' in target) return { text: `≤ ${target.times}×`, limit: reference * target.times };
  if ('atMost' in target) return { text: `≤ ${format(target.atMost, unit)}`, limit: target.atMost };
  return { text: `≤ floor + ${format(target.plus, unit)}`, limit: reference + target.plus };
}

function row(label: string, all: Sample[]): string[] {
  const samples = all.filter((sample) => sample.label === label);
  const floor = medianOf(samples, 'floor')?.value;
  const cells = SIDE_NAMES.map((side) => {
    const figure = medianOf(samples, side);
    return figure ? describeFigure(figure, side === 'floor' ? undefined : floor) : '';
  });
  const product = medianOf(samples, 'product');
  if (!product?.target) return [label, ...cells, '', ''];
  const { text, limit } = readTarget(product.target, product.unit, product.base ?? floor);
  const verdict = product.value <= limit ? 'yes' : '**no**';
  return [label, ...cells, text, Number.isNaN(limit) ? '' : verdict];
}

/** The median of each figure for each side, as a Markdown table. */
export function report(samples: Sample[]): string {
  const header = ['', 'Floor', 'Stock', 'Infly Chat', 'Target', 'Met'];
  const labels = [...new Set(samples.map(({ label }) => label))];
  return [header, header.map(() => '---'), ...labels.map((label) => row(label, samples))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
