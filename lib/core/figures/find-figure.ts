import type { GivenValue } from './given-values';
import type { WrittenNumber } from './read-numbers';
import type { Source } from './sources';

export interface Found {
  given: GivenValue;
  source: Source;
  /** What the value is multiplied by to give the figure: 100 for a share, and -1 for "fell by". */
  factor: number;
  /** The words around the figure name its row. */
  namesRow?: boolean;
  /** Another cell of that result fits as well. */
  isTied?: boolean;
}

/** A figure's sentence, or its row, and the part of that which is about no other figure. */
export interface Around {
  sentence: string;
  clause: string;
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

const IN_PERCENT = /%|pct|percent|百分/i;
const A_RATE =
  /share|rate|ratio|margin|growth|change|humid|prob|chance|discount|progress|[率比幅度]|^value$/i;

/** A count of 87 is not 87%, and in a column of fractions 0.38 is not 0.38%. */
function mayBePercent(
  { name, value, kind, table, isPercent }: GivenValue,
  { values }: Source,
): boolean {
  if (kind === 'words') return isPercent === true;
  if (name === undefined || IN_PERCENT.test(name) || value === 0) return true;
  if (Number.isInteger(value)) return A_RATE.test(name);
  return values.some((one) => one.name === name && one.table === table && Math.abs(one.value) > 1);
}

function fits(figure: WrittenNumber, { given, source, factor }: Found): boolean {
  const { digits, value, unit, isPercent, scale } = figure;
  if (given.isCode || given.kind === 'row-count') {
    if (isPercent || (digits.includes('.') && scale === 1)) return false;
    if (given.isCode) return given.value === value && !unit;
  }
  if (digits.length > EXACT_DIGITS + 1) return bare(given.text).startsWith(bare(digits));
  if (given.isPercent && (!isPercent || Math.abs(factor) !== 1)) return false;
  if (Math.abs(factor) === 1) return !isPercent || mayBePercent(given, source);
  if (isPercent) return !IN_PERCENT.test(given.name ?? '');
  // The column is in 万 or in millions already.
  const word = `(^|[^a-z])(${unit}|${SCALE_WORDS[scale] ?? unit})s?($|[^a-z])`;
  return new RegExp(word, 'i').test(given.name ?? '');
}

const SCALE_WORDS: Record<number, string> = {
  1e4: 'wan',
  1e8: 'yi',
  1e3: 'k|thousand',
  1e6: 'mn?|million',
  1e9: 'bn?|billion',
  1e12: 'trillion',
};

const names = (words: string, text: string) =>
  text.length > 1 && words.toLowerCase().includes(text.toLowerCase());

/** Of several equal values, the one whose row and column the nearest words name. */
function likelihood({ given, factor }: Found, figure: WrittenNumber, around: Around): number {
  const { kind, beside = [], name = '', isCode, value } = given;
  const nearness = (text: string) =>
    Number(names(around.sentence, text)) + Number(names(around.clause, text));
  return (
    (kind === 'cell' ? beside.reduce((sum, text) => sum + nearness(text), 0) * 3 : 0) +
    nearness(name) +
    (value * factor === figure.value ? 3 : 0) +
    (isCode ? -20 : kind === 'words' ? 0 : 2)
  );
}

/** The value that a figure equals at the precision shown. */
export function findFigure(
  figure: WrittenNumber,
  sources: Source[],
  around: Around = { sentence: '', clause: '' },
): Found | undefined {
  const slack = figure.step / 2 + Math.abs(figure.value) * 4 * Number.EPSILON;
  const middle = figure.value + (Math.sign(figure.value) * figure.lean * figure.step) / 2;
  let best: Found | undefined;
  let highest = -Infinity;
  for (const source of sources.toReversed()) {
    for (const factor of factorsOf(figure)) {
      const ends = [(middle - slack) / factor, (middle + slack) / factor];
      for (const given of between(source, Math.min(...ends), Math.max(...ends))) {
        const found = { given, source, factor };
        if (!counts(source, given) || !fits(figure, found)) continue;
        const score = likelihood(found, figure, around) + (source.held?.whole ? 0.5 : 0);
        if (score > highest) [best, highest] = [found, score];
        else if (score === highest && best?.source === source) best.isTied = true;
      }
    }
  }
  return (
    best && { ...best, namesRow: best.given.beside?.some((text) => names(around.sentence, text)) }
  );
}

/** A digit is changed, dropped, added or swapped with the next. */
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
