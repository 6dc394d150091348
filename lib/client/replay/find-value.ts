import { unescape as unescapeHtml } from 'html-escaper';

export type Range = [from: number, to: number];

/** An escape of JSON, a URL or HTML, white space, or one character. */
const UNIT = /\\+u[\da-f]{4}|(?:%[\da-f]{2})+|&#?\w+;|\s+|./gisu;
/** What Markdown or an escape puts inside a word, and what can't be seen at all. */
const UNSEEN = /[*_~`\\\p{Cf}\p{Mn}]/gu;

/** Too short to be a phone's or a card's number, any part of which would be worth hiding. */
const AMOUNT = /^\p{Sc}?\s?\d{1,6}(?:\.\d+)?\s?元?$/u;

const IS_LIST = /[^\d\s],\S|\S,[^\d\s]|\d,(?!\d{3}\b)\d|[[({]\d+,\d|^\d+,[\d,]+$/m;

/** Finds a value however it is written: in any case, escaped, in bold, or with its digits grouped. */
export function valueFinder(values: string[]) {
  const compile = (edges: string[]) =>
    values.map((value) => {
      const [before, after] = AMOUNT.test(simplify(value).text.trim()) ? edges : ['', ''];
      return new RegExp(`${before}(?:${spellings(value).join('|')})${after}`, 'giu');
    });
  // 480 is no part of 2,480 or 480.5, unless commas part the values of a list.
  const inProse = compile([String.raw`(?<!\d[.,]?)`, String.raw`(?:\.0+)?(?!\d|\.\d|,\d{3})`]);
  const inList = compile([String.raw`(?<!\d\.?)`, String.raw`(?:\.0+)?(?!\.?\d)`]);

  /** Each value's places. Where the text was `cut`, the start of a value at its end counts too. */
  return (text: string, cut = false): Range[][] => {
    const plain = simplify(text);
    return (IS_LIST.test(text) ? inList : inProse).map((pattern, index) => [
      ...rangesOf(pattern, text),
      ...rangesOf(pattern, plain.text).map(
        ([from, to]): Range => [plain.units[from]?.[0] ?? 0, plain.units[to - 1]?.[1] ?? 0],
      ),
      ...(cut || text.endsWith('…') ? startAtEnd(values[index] ?? '', text) : []),
    ]);
  };
}

function spellings(value: string): string[] {
  const plain = simplify(value).text.trim();
  const literal = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const forms = [value, plain].filter(Boolean).map((text) => literal(text).replaceAll(' ', '[ +]'));

  // A table shows ¥1,200.50 for 1200.5.
  const [, whole, fraction] = plain.match(/^\p{Sc}?\s?(\d+)(?:\.(\d*?)0*)?\s?元?$/u) ?? [];
  if (whole) forms.push(fraction ? `${whole}\\.${fraction}0*` : whole);
  // Phone and card numbers are spaced in many ways.
  const digits = /^[\d ()+-]+$/.test(plain) ? (plain.match(/\d/g) ?? []) : [];
  if (digits.length >= 7) forms.push(digits.join('[ ()-]{0,2}'));
  return forms;
}

/** The text as a reader takes it, and for each of its characters the part of `text` that it came from. */
function simplify(text: string) {
  let plain = '';
  const units: Range[] = [];
  for (const { 0: unit, index } of text.matchAll(UNIT)) {
    const groups = unit === ',' && /^\d,\d{3}/.test(text.slice(Math.max(index - 1, 0), index + 4));
    const read = groups ? '' : decode(unit).normalize('NFKD').replace(UNSEEN, '');
    plain += read;
    while (units.length < plain.length) units.push([index, index + unit.length]);
  }
  return { text: plain, units };
}

function decode(unit: string): string {
  if (/^\s/.test(unit) || unit === '&nbsp;') return ' ';
  if (unit.length === 1) return unit;
  try {
    if (unit.startsWith('\\')) return String.fromCharCode(Number(`0x${unit.slice(-4)}`));
    if (unit.startsWith('&#')) return String.fromCodePoint(Number(`0${unit.slice(2, -1)}`));
    return unescapeHtml(decodeURIComponent(unit));
  } catch {
    return unit;
  }
}

function rangesOf(pattern: RegExp, text: string): Range[] {
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => [index, index + found.length]);
}

function startAtEnd(value: string, text: string): Range[] {
  const end = text.replace(/…$/, '').length;
  for (let length = Math.min(value.length - 1, end); length >= 2; length--) {
    const tail = text.slice(end - length, end);
    if (tail.toLowerCase() === value.slice(0, length).toLowerCase()) return [[end - length, end]];
  }
  return [];
}
