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

function row(label: string, samples: Sample[]): string[] {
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

/** One row, or for a figure with shapes, the median and the worst of them by ratio to the floor. */
function rows(label: string, all: Sample[]): string[][] {
  const samples = all.filter((sample) => sample.label === label);
  const shapes = [...new Set(samples.map(({ shape }) => shape))];
  if (shapes.length === 1) return [row(label, samples)];

  const ranked = shapes
    .map((shape) => {
      const runs = samples.filter((sample) => sample.shape === shape);
      const ratio = (medianOf(runs, 'product')?.value ?? 0) / (medianOf(runs, 'floor')?.value ?? 1);
      console.error(row(`${label}: ${shape}`, runs).join(' | '));
      return { shape, runs, ratio };
    })
    .sort((a, b) => a.ratio - b.ratio);
  const picked = { median: ranked[Math.floor(ranked.length / 2)], worst: ranked.at(-1) };
  return Object.entries(picked).flatMap(([rank, one]) =>
    one ? [row(`${label}, ${rank} (${one.shape})`, one.runs)] : [],
  );
}

/** The median of each figure for each side, as a Markdown table. */
export function report(samples: Sample[]): string {
  const header = ['', 'Floor', 'Stock', 'Infly Chat', 'Target', 'Met'];
  const labels = [...new Set(samples.map(({ label }) => label))];
  return [header, header.map(() => '---'), ...labels.flatMap((label) => rows(label, samples))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
