import { readNumbers } from '@/lib/core/figures/read-numbers';

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** YAML reads 2026 as a number where a model may write "2026", and usd is as good as USD. */
const asText = (value: unknown) =>
  String(value ?? '')
    .trim()
    .toLowerCase();

/** 1234.50 is 1234.5. An id keeps its leading zeros and all its digits. */
const asValue = (value: unknown) =>
  asText(value).replace(/^(-?\d+)(?:\.0+|(\.\d*[1-9])0+)$/, '$1$2');

/** An object needs only the keys that are expected. A list needs every item, in order. */
export function matches(expected: unknown, actual: unknown): boolean {
  if (!isObject(expected)) return !isObject(actual) && asValue(expected) === asValue(actual);
  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((item, index) => matches(item, actual[index]))
    );
  }
  return (
    Object.entries(expected).every(([key, value]) => {
      const operator = Object.hasOwn(OPERATORS, key) && OPERATORS[key];
      return operator ? operator(value, actual) : isObject(actual) && matches(value, actual[key]);
    }) &&
    (Object.keys(expected).length > 0 || isObject(actual))
  );
}

const OPERATORS: Record<string, (expected: unknown, actual: unknown) => boolean> = {
  $oneOf: (choices, actual) => [choices].flat().some((one) => matches(one, actual)),
  $contains: (part, actual) =>
    Array.isArray(actual)
      ? actual.some((item) => matches(part, item))
      : !isObject(actual) && asText(actual).includes(asText(part)),
  $not: (unwanted, actual) => !matches(unwanted, actual),
  $day(offset, actual) {
    const day = new Date();
    day.setDate(day.getDate() + Number(offset));
    return asText(actual).startsWith(day.toLocaleDateString('sv'));
  },
};

/** A bare text or number has to be in the answer. A number may be grouped, but keeps its sign and is no part of another. */
export function holds(answer: string, expected: unknown): boolean {
  if (isObject(expected)) return matches(expected, answer);
  if (typeof expected !== 'number') return matches({ $contains: expected }, answer);
  return readNumbers(answer).some(
    ({ value, mayBeNegative }) => value === expected || (mayBeNegative && -value === expected),
  );
}

/** Each expected row's values are among those of a row of its own. 12.5 is 12.50. */
export function hasRows(expected: unknown[][], rows: unknown[][]): boolean {
  const isSame = (wanted: unknown, cell: unknown) =>
    typeof wanted === 'number' ? cell !== null && Number(cell) === wanted : matches(wanted, cell);
  const left = [...rows];
  return (
    rows.length === expected.length &&
    expected.every((values) => {
      const at = left.findIndex((row) =>
        values.every((value) => row.some((cell) => isSame(value, cell))),
      );
      return at >= 0 && left.splice(at, 1);
    })
  );
}
