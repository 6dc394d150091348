import { readCommas } from './read-commas';

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const FULL_WIDTH_OFFSET = 0xfee0;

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
    // A remainder's sign is spaced alike on both sides, and never touches a bracket.
    .replace(/(?<=\S)%(?=[\d.])|\s%\s+(?=[\d.(]|-\S)/g, ' mod ');
  const tokens = readCommas(text).match(/(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|[a-z]+(10|2(?=\())?|\S/gu);
  return tokens ?? [];
}

function plainDigit(raised: string): string {
  return raised === '⁻' ? '-' : String(SUPERSCRIPTS.indexOf(raised));
}
