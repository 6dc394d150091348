import type { BrowserContext } from '@playwright/test';
import type { Side, SideName } from './side';

/** `times` and `plus` are relative to the figure's own `base` if it has one, or to the floor. */
export type Target = { times: number } | { plus: number } | { atMost: number };

/** For ten times the input. */
export const ABOUT_TEN = { times: 12 };

export interface Figure {
  label: string;
  /** Figures that differ only in this are reported as their median and their worst. */
  shape?: string;
  value: number;
  base?: number;
  unit: '' | 'ms' | 'kB' | 'MB';
  target?: Target;
}

export interface Workload {
  /** How many times each side runs. One that is left out takes no part. */
  runs: Partial<Record<SideName, number>>;
  /** Throws if any content went missing. `profile` is new for each run. */
  measure(side: Side, profile: BrowserContext, seed: string): Promise<Figure[]>;
}

/** The wall-clock time that `action` takes. */
export async function timed(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** A figure for each of the times that `timesAt` takes, at one and at ten times the size. */
export async function tenfold(timesAt: (scale: number) => Promise<Record<string, number>>) {
  const [small, large] = [await timesAt(1), await timesAt(10)];
  return Object.entries(large).map(
    ([label, value]): Figure => ({
      label,
      base: small[label],
      value,
      unit: 'ms',
      target: ABOUT_TEN,
    }),
  );
}

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * share;
  const [below, above] = [Math.floor(position), Math.ceil(position)];
  return ((sorted[below] ?? Number.NaN) + (sorted[above] ?? Number.NaN)) / 2;
}

export const median = (values: number[]) => percentile(values, 0.5);
