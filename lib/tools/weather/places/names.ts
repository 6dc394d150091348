import { pinyin } from 'pinyin-pro';

export const hasHan = (text: string) => /\p{Script=Han}/u.test(text);

/** Makes spellings comparable: Xi’an and xian, São Paulo and Sao Paulo, 杭州市 and 杭州. */
export function foldName(name: string): string {
  return simplify(name.normalize('NFKD'))
    .toLowerCase()
    .replace(/\bsaint\b/, 'st')
    .replace(/ (shi|city)$|(?<=\p{Script=Han}{2})[市县区镇]$/u, '')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** As maps spell it: 连云港 is Lianyungang, and 六安 is Lu'an. */
export function romanize(name: string): string {
  return pinyin(name, { toneType: 'none', type: 'array' })
    .map((syllable, index) => (index > 0 && /^[aeo]/.test(syllable) ? `'${syllable}` : syllable))
    .join('')
    .replace(/^./, (initial) => initial.toUpperCase());
}

const TRADITIONAL =
  '臺東廣門蘇陽慶寧漢長島廈瀋連濱爾鄭濟烏魯齊蘭龍雲義園蓮國倫紐約羅馬華頓舊磯亞區縣灣遼貴肅陝薩無錫溫';
const SIMPLIFIED =
  '台东广门苏阳庆宁汉长岛厦沈连滨尔郑济乌鲁齐兰龙云义园莲国伦纽约罗马华顿旧矶亚区县湾辽贵肃陕萨无锡温';

/** Covers the traditional characters that are common in the names of places, and no others. */
export function simplify(text: string): string {
  return text.replace(/\p{Script=Han}/gu, (char) => SIMPLIFIED[TRADITIONAL.indexOf(char)] ?? char);
}

export function longestPrefix(text: string, names: Iterable<string>): string | undefined {
  return [...names].filter((name) => text.startsWith(name)).sort((a, b) => b.length - a.length)[0];
}
