export interface MathSpan {
  raw: string;
  tex: string;
  display: boolean;
}

export const MATH_OPENER = /\$|\\[([]/;

const DOLLARS = /^\$((?:\\.|[^\\$`\n])+)\$(?=th\b|[^\w{]|$)/;
const DOUBLE_DOLLARS = /^\$\$((?:\\[\s\S]|[^\\$`])+)\$\$(?!\d)/;
const PARENTHESES = /^\\\(((?:\\[^()]|[^\\`])+)\\\)/;
const BRACKETS = /^\\\[((?:\\[^[\]]|\\\\\[|[^\\`])+)\\\]/;
const TEX_SIGN = /[\\^_=]/;
/** What stands between the signs in "save $$ now and $$ later". */
const PROSE = /^[,.;!?]?(?: [a-z]{2,}[,.;!?]?){2,} $/i;

/** Single letters and signs, as in `$ O(n log n) $`, but not "5 $ a 10 $". */
const PADDED_FORMULA =
  /^ (?=[-+]?[a-z([|])(?:(?:log|ln|sin|cos|tan|[a-z])(?![a-z]| \d)|[-+*/<>()[\]|,.:;'!\d ])+ $/i;

/** Tells `$2x$` from the text between two prices. */
function isFormula(tex: string): boolean {
  const outsideBraces = tex.replace(/\{[^{}]*\}/g, '');
  if (/^[),;/]|\*\*/.test(outsideBraces)) return false;
  // Chinese punctuation may part two equations, but with words or a price it is a sentence's.
  const isSentence = /^\s*\d|\p{sc=Han}/u.test(outsideBraces) || !TEX_SIGN.test(tex);
  if (isSentence && /[，。；、：]/.test(outsideBraces)) return false;
  if (/^\s/.test(tex) !== /\s$/.test(tex)) return false;
  if (TEX_SIGN.test(tex)) return true;
  if (/^\s/.test(tex)) return PADDED_FORMULA.test(tex);
  return (
    !/\p{sc=Han}|^\d.*(\s[a-z]{3}|[-/(]$|[A-Z]{2}$)/u.test(tex) && !/^\d.*\s[a-z]{2}\s/.test(tex)
  );
}

/** The formula at the start of `source`, if there is one. `before` is the character before it. */
export function findMath(source: string, before = ''): MathSpan | undefined {
  const match = (rule: RegExp, display: boolean, accept: (tex: string) => boolean) => {
    const [raw, tex] = rule.exec(source) ?? [];
    return raw && tex && accept(tex) ? { raw, tex: tex.trim(), display } : undefined;
  };
  return (
    match(DOUBLE_DOLLARS, true, (tex) => /[\w\\=]/.test(tex) && !PROSE.test(tex)) ??
    match(DOLLARS, false, (tex) => !/[\dA-Z$]/.test(before) && isFormula(tex)) ??
    match(PARENTHESES, false, () => true) ??
    // `\[1\]` and `\[draft\]` are escaped brackets.
    match(BRACKETS, true, (tex) => !/^([\d, ]*\d|\p{L}[\p{L} ]+)$/u.test(tex) || /^\s/.test(tex))
  );
}

/** Replaces each formula in `source` by what `replace` makes of it. */
export function replaceMath(source: string, replace: (raw: string) => string): string {
  let result = '';
  let end = 0;
  for (const { index } of source.matchAll(new RegExp(MATH_OPENER, 'g'))) {
    const math = index >= end && findMath(source.slice(index), source[index - 1]);
    if (!math) continue;
    result += source.slice(end, index) + replace(math.raw);
    end = index + math.raw.length;
  }
  return result + source.slice(end);
}
