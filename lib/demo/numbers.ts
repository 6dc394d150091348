const SCALES: Record<string, number> = { k: 1e3, 万: 1e4, million: 1e6, 亿: 1e8 };

export const NUMBER = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?`;

export function readNumber(digits: string, scale = ''): number {
  const value = Number(digits.replaceAll(',', '').replace('−', '-'));
  return Number((value * (SCALES[scale.toLowerCase()] ?? 1)).toPrecision(15));
}

/** Digits, or Chinese numerals below a hundred. */
export const SMALL_NUMBER = String.raw`\d{1,2}|[一两二三四五六七八九十]{1,3}`;

export function readSmallNumber(text: string): number {
  if (/\d/.test(text)) return Number(text);
  const [ones = 0, tens] = text
    .replace('两', '二')
    .split('十')
    .reverse()
    .map((digit) => '零一二三四五六七八九'.indexOf(digit));
  return tens === undefined ? ones : (tens || 1) * 10 + ones;
}
