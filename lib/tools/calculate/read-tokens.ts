const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const FULL_WIDTH_OFFSET = 0xfee0;
const TAKES_A_LIST = /min|max|round|log\(|pow|mod\(/;

/** Splits arithmetic, as people and models write it, into numbers, names and ASCII signs. */
export function readTokens(expression: string): string[] {
  const text = expression
    // Not NFKC, which would make 2² twenty-two.
    .replace(/[！-～]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/⁻?[⁰¹²³⁴-⁹]+/g, (power) => `^${power.replace(/./g, plainDigit)}`)
    .toLowerCase()
    .replace(/[$¥￥€£]|\bmath\.|[=?\s]+$|^\s*=/g, '')
    .replace(/\*\*/g, '^')
    .replace(/[×✕·⋅]|(?<![a-z])(x|of)(?![a-z])/g, '*')
    .replaceAll('÷', '/')
    .replace(/[−–]/g, '-')
    .replace(/[[{【]/g, '(')
    .replace(/[\]}】]/g, ')')
    .replaceAll('π', ' pi ')
    // Between two numbers, % is a remainder.
    .replace(/%(?=\s*[\d.(])|\s%\s(?=-\S)/g, ' mod ');
  const tokens = withoutThousands(text).match(
    /(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|[a-z]+(10|2(?=\())?|\S/gu,
  );
  return tokens ?? [];
}

function plainDigit(raised: string): string {
  return raised === '⁻' ? '-' : String(SUPERSCRIPTS.indexOf(raised));
}

/** max(100,200) has two numbers. So has max(1,200, 3,400), whose spaces show which comma is which. */
function withoutThousands(text: string): string {
  const groups =
    TAKES_A_LIST.test(text) && !text.includes(', ')
      ? /(?<![\d.])[1-9]\d{0,2}([_ \u00a0\u202f]\d{3})+(?!\d)/g
      : /(?<![\d.])[1-9]\d{0,2}([,_ \u00a0\u202f]\d{3})+(?!\d)/g;
  return text.replace(groups, (number) => number.replace(/\D/g, ''));
}
