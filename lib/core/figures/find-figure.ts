import type { GivenValue } from './given-values';
import type { WrittenNumber } from './read-numbers';
import type { Source } from './sources';

export interface Found {
  given: GivenValue;
  source: Source;
  /** What the value is multiplied by to give the figure: 100 for a share, and -1 for "fell by". */
  factor: number;
}

/** A double tells no more digits apart. */
const EXACT_DIGITS = 15;

const counts = ({ typed }: Source, { value, kind }: GivenValue) =>
  kind === 'row-count' || !typed.has(Math.abs(value));

function* between({ values }: Source, low: number, high: number) {
  let [at, end] = [0, values.length];
  while (at < end) {
    const middle = (at + end) >> 1;
    if ((values[middle] as GivenValue).value < low) at = middle + 1;
    else end = middle;
  }
  for (let given = values[at]; given && given.value <= high; given = values[++at]) yield given;
}

function factorsOf({ isPercent, scale, mayBeNegative }: WrittenNumber): number[] {
  const factors = [1, ...(isPercent ? [100] : []), ...(scale > 1 ? [scale] : [])];
  return mayBeNegative ? [...factors, ...factors.map((factor) => -factor)] : factors;
}

const bare = (digits: string) =>
  digits
    .replace(/[^\d.]/g, '')
    .replace(/(\.\d*?)0+$/, '$1')
    .replace(/\.$/, '');

function fits(figure: WrittenNumber, given: GivenValue, factor: number): boolean {
  const { digits, value, unit, isPercent, scale } = figure;
  if (given.isCode || given.kind === 'row-count') {
    if (isPercent || (digits.includes('.') && scale === 1)) return false;
    if (given.isCode) return given.value === value && !unit;
  }
  if (digits.length > EXACT_DIGITS + 1) return bare(given.text).startsWith(bare(digits));
  if (given.isPercent && (!isPercent || Math.abs(factor) !== 1)) return false;
  if (isPercent || Math.abs(factor) === 1) return true;
  // The column is in 万 or in millions already.
  const word = /^[a-z]/i.test(unit)
    ? `(^|[^a-z])(${unit}|${SCALE_WORDS[scale]})s?($|[^a-z])`
    : unit;
  return new RegExp(word, 'i').test(given.name ?? '');
}

const SCALE_WORDS: Record<number, string> = {
  1e3: 'k|thousand',
  1e6: 'mn?|million',
  1e9: 'bn?|billion',
  1e12: 'trillion',
};

/** Of several equal values, the one whose row and column the words around the figure name. */
function likelihood({ given, factor }: Found, figure: WrittenNumber, around: string): number {
  const { kind, beside = [], name = '', isCode, value } = given;
  const names = (text: string) => text.length > 1 && around.includes(text.toLowerCase());
  return (
    (kind === 'cell' ? Math.min(2, beside.filter(names).length) * 4 : 0) +
    (names(name) ? 1 : 0) +
    (value * factor === figure.value ? 3 : 0) +
    (isCode ? -20 : kind === 'words' ? 0 : 2)
  );
}

/** The value that a figure equals at the precision shown. `around` is its sentence or its row. */
export function findFigure(
  figure: WrittenNumber,
  sources: Source[],
  around = '',
): Found | undefined {
  const words = around.toLowerCase();
  const slack = figure.step / 2 + Math.abs(figure.value) * 4 * Number.EPSILON;
  let best: Found | undefined;
  let highest = -Infinity;
  for (const source of sources.toReversed()) {
    for (const factor of factorsOf(figure)) {
      const ends = [(figure.value - slack) / factor, (figure.value + slack) / factor];
      for (const given of between(source, Math.min(...ends), Math.max(...ends))) {
        if (!counts(source, given) || !fits(figure, given, factor)) continue;
        const found = { given, source, factor };
        const score = likelihood(found, figure, words) + (source.call?.held?.whole ? 0.5 : 0);
        if (score > highest) [best, highest] = [found, score];
      }
    }
  }
  return best;
}

/** How many slips of the pen lie between two runs of digits, if it is at most one. */
function isOneSlip(a: string, b: string): boolean {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const [one, other] = [a.slice(start), b.slice(start)];
  return (
    one.slice(1) === other.slice(1) ||
    one.slice(1) === other ||
    one === other.slice(1) ||
    one === `${other[1]}${other[0]}${other.slice(2)}`
  );
}

const NEAR = 0.02;

/** What a figure that wasn't found may be a slip for: a digit, its sign, its unit or its rounding. */
export function findNearest(figure: WrittenNumber, sources: Source[]): Found | undefined {
  const digitsOf = (value: number) => String(Math.round(Math.abs(value) / figure.step));
  const written = digitsOf(figure.value);
  const leading = (value: number) =>
    Math.abs(value)
      .toExponential(Math.min(written.length, 20) - 1)
      .split('e')[0];
  let best: Found | undefined;
  let least = Infinity;
  for (const source of sources) {
    for (const given of source.values) {
      if (given.isCode || !counts(source, given)) continue;
      for (const factor of figure.isPercent ? [1, 100] : [1]) {
        const value = given.value * factor;
        const gap = Math.abs((value - figure.value) / figure.value);
        const isSlip =
          written.length > 2 &&
          (isOneSlip(written, digitsOf(value)) || leading(value) === leading(figure.value));
        // The longer a figure, the less it can be like another by chance.
        const distance = isSlip ? Math.min(gap, NEAR) / written.length ** 3 : gap;
        if (distance <= NEAR && distance < least)
          [best, least] = [{ given, source, factor }, distance];
      }
    }
  }
  return best;
}
