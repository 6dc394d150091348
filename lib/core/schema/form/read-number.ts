import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { takesLongIntegers } from '../validate';

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

const significantDigits = (text: string) => text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');

/** The number that was typed, to the digit. Otherwise the text itself, and the rule that it breaks. */
export function readNumber(schema: FieldSchema, typed: string) {
  // Chinese keyboards write full-width digits, and 。 for the point.
  const text = typed.normalize('NFKC').replace('。', '.').trim();
  if (!DECIMAL.test(text)) return { value: typed, broken: 'type' };

  const number = Number(text) || 0;
  const isSafe = Math.abs(number) <= Number.MAX_SAFE_INTEGER;
  if (isSafe && significantDigits(String(number)) === significantDigits(text)) {
    return { value: number };
  }
  return takesLongIntegers(schema) && /^[+-]?\d+$/.test(text)
    ? { value: String(BigInt(text)) }
    : { value: typed, broken: 'exact' };
}
