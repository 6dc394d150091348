import type { CallPart } from '@/lib/core/reply/reply';

const LITERAL = /(?<![\p{L}\d_.])\d+(?:\.\d+)?(?:e[+-]?\d+)?/giu;
/** A literal in one of these places chooses or orders rows, and is none of their values. */
const STEERS =
  /\bbetween\s+\S+\s+and\s+[\d.]+|\bin\s*\([\d\s.,'-]+\)|(?:[<>=]|\blimit|\boffset)\s*'?-?[\d.]+|\b(?:group|order)\s+by(?:[\s,]+(?:\d+|desc|asc)\b)+|'\d{4}-\d\d[^']*'|"[^"]*"/gi;
const IS_A_COLUMN = /(?:select|,)\s*'?-?([\d.]+)'?(?:::\w+)?(?=\s+(?:as|from|union)\b|\s*$)/gi;
/** Counts are often as small as the numbers in `round(x, 2)` and `100 * share`. */
const SMALL = 100;

const isTelling = (number: number) => number > SMALL || !Number.isInteger(number);
const numbersIn = (text: string) => (text.match(LITERAL) ?? []).map(Number);

function literalsIn(sql: string): number[] {
  const rest = sql.replace(STEERS, ' ');
  if (/\b(values|unnest)\s*\(/i.test(rest) || !/\bfrom\b/i.test(rest)) return numbersIn(rest);
  return [
    ...numbersIn(rest).filter(isTelling),
    ...numbersIn(rest.match(/\b(?:then|else)\s+-?[\d.]+/gi)?.join() ?? '').filter(
      (number) => number > 1,
    ),
    ...[...rest.matchAll(IS_A_COLUMN)].map(([, number]) => Number(number)),
  ];
}

/** Its table is its arguments. */
export const typesRows = ({ name }: Pick<CallPart, 'name'>) => name === 'create_table';

/** The numbers, without their signs, that a result would only be handing back to the model. */
export function typedNumbers(call: CallPart): number[] {
  const { input, held, times } = call;
  // A person has seen and approved these.
  if (times.asked !== undefined) return [];
  const { sql } = Object(input);
  if (typeof sql === 'string') return literalsIn(sql);
  if (held) return [];
  const written = JSON.stringify(input ?? '');
  return [...numbersIn(written), ...numbersIn(written.replace(/(?<=\d),(?=\d{3})/g, ''))].filter(
    isTelling,
  );
}
