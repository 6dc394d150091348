const DIGITS = '零一二三四五六七八九';
/** Largest first, which is the order that a number is taken apart in. */
const SCALES = Object.entries({
  billion: 1e9,
  亿: 1e8,
  million: 1e6,
  万: 1e4,
  thousand: 1e3,
  k: 1e3,
  千: 1e3,
  百: 100,
  十: 10,
});

const FIGURES = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?`;
const COUNT = `(?:${FIGURES}|[${DIGITS}两]+(?:点[${DIGITS}]+)?)`;

/** 1,200.5, 3k, 三百五十, 1.5万 or 两万五. */
export const NUMBER = String.raw`(?:${COUNT}|十${COUNT}?)(?:(?:(?<=\d) )?[十百千万亿]${COUNT}?)*(?: ?(?:[kK]|thousand|[mb]illion)\b)?`;

/** An hour, a minute, a day or a month. */
export const SMALL_NUMBER = String.raw`\d{1,2}|[${DIGITS}两十]{1,3}`;

/** NaN for what is no one number, such as 三四百. */
export function readNumber(written: string): number {
  const text = written.toLowerCase().replace(/[, ]|^零(?=[^点])/g, '');
  const [scale, size] = SCALES.find(([name]) => text.includes(name)) ?? [];
  if (!scale || !size) return readDigits(text);

  const at = text.lastIndexOf(scale);
  const tail = text.slice(at + scale.length);
  // A lone last digit is of the next scale down: 两万五 is 25,000, where 两万零五 is 20,005.
  const rest = readNumber(tail) * (tail.length === 1 ? size / 10 : 1);
  const value = readNumber(text.slice(0, at) || '1') * size + rest;
  return rest < size ? Number(value.toPrecision(15)) : Number.NaN;
}

function readDigits(text: string): number {
  if (/^[^\d点]{2}/.test(text)) return Number.NaN;
  const digits = text.replaceAll('两', '二').replace('点', '.');
  return Number(digits.replace(/[^\d.]/g, (digit) => String(DIGITS.indexOf(digit))));
}

/** Numbers that are in figures already stay as written, however long they are. */
export function inFigures(text: string): string {
  return text.replace(new RegExp(`(?<![\\d.])${NUMBER}`, 'g'), (number) =>
    /\p{L}/u.test(number) ? String(readNumber(number)) : number,
  );
}
