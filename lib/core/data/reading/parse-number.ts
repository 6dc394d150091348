import Decimal from 'decimal.js';
import type { Cell } from '@/lib/core/data/table';

export type DecimalMark = '.' | ',';

export interface ParsedNumber {
  /** As in -1234.50. */
  plain: string;
  /** A currency, or %. */
  unit?: string;
}

const MAX_LENGTH = 64;
const PLAIN = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const CURRENCY = String.raw`(?:US|HK|NT|CN|JP|[ACRS])?\p{Sc}|RMB|CNY|USD|EUR|GBP|JPY|HKD|CHF|人民币|[美欧港日]?元`;
const WRITTEN = new RegExp(
  String.raw`^([-+(]?) ?(${CURRENCY})? ?([-+(]?) ?([.,]?\d(?:[\d.,' ]*\d)?)(?:[eE]((?:[-+]|(?<=[.,]\d+[eE]))\d\d?))? ?([万亿])?(\)?) ?(${CURRENCY}|%)?([-)]?)$`,
  'u',
);
const DIGITS = {
  '.': /^(0?|[1-9]\d*|[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[' ]\d{3})+))(?:\.(\d+))?$/,
  ',': /^(0?|[1-9]\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(\d+))?$/,
};
const POWERS: Record<string, number> = { 万: 4, 亿: 8, '%': -2 };
const SAME_CURRENCY: Record<string, string> = {
  RMB: '¥',
  CNY: '¥',
  人民币: '¥',
  元: '¥',
  USD: '$',
  US$: '$',
  EUR: '€',
  GBP: '£',
};

/** A number as people write it. One with leading zeros is a code, and is not read. */
export function parseNumber(cell: Cell, mark: DecimalMark): ParsedNumber | undefined {
  if (typeof cell === 'number') return { plain: withoutNoise(cell) };
  if (typeof cell !== 'string' || cell.length > MAX_LENGTH) return undefined;
  if (mark === '.' && PLAIN.test(cell)) {
    const isNoisy = cell.length > 16 && NOISE.test(cell) && String(Number(cell)) === cell;
    return { plain: isNoisy ? withoutNoise(Number(cell)) : cell };
  }

  const text = cell.normalize('NFKC').replace(/[−–]/, '-').replaceAll('’', "'");
  const match = WRITTEN.exec(text);
  if (!match) return undefined;
  const [, outer, before, inner, digits = '', exponent, size = '', close, after, last] = match;
  const sign = `${outer}${inner}${close}${last}`;
  const parts = DIGITS[mark].exec(digits);
  if (!parts || !['', '+', '-', '()'].includes(sign) || (before && after === '%')) return undefined;

  const [, whole = '', fraction] = parts;
  const written = (whole.replace(/\D/g, '') || '0') + (fraction ? `.${fraction}` : '');
  const power = Number(exponent ?? 0) + (POWERS[size] ?? 0) + (POWERS[after ?? ''] ?? 0);
  const plain = power ? new Decimal(`${written}e${power}`).toFixed() : written;
  const unit = before ?? after;
  return {
    plain: sign === '-' || sign === '()' ? `-${plain}` : plain,
    unit: unit && (SAME_CURRENCY[unit] ?? unit),
  };
}

/** The mark of the first cell that can be read in only one way. */
export function findDecimalMark(cells: Cell[]): DecimalMark | undefined {
  for (const cell of cells) {
    if (typeof cell !== 'string' || !/[.,．，]/.test(cell)) continue;
    const [point, comma] = [parseNumber(cell, '.'), parseNumber(cell, ',')];
    if (!point !== !comma) return point ? '.' : ',';
  }
  return undefined;
}

/** What binary arithmetic leaves behind, as in 0.30000000000000004. */
const NOISE = /(\.\d*?)(?:0{7,}|9{7,})\d{1,4}$/;
const SPREADSHEET_DIGITS = 15;

function withoutNoise(number: number): string {
  const text = String(number);
  if (Number.isSafeInteger(number) || (text.length <= 15 && !text.includes('e'))) return text;
  const noise = text.includes('e') ? null : NOISE.exec(text);
  const decimal = new Decimal(text).toSignificantDigits(SPREADSHEET_DIGITS);
  return (noise ? decimal.toDecimalPlaces((noise[1]?.length ?? 0) + 4) : decimal).toFixed();
}
