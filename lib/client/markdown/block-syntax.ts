import { type MarkedExtension, Tokenizer, type Tokens } from 'marked';
import { replaceMath } from './math/find-math';

const MAX_COLUMNS = 64;
const stock = Tokenizer.prototype;

/** `$$` or `\[` with its formula on the following lines, or with TeX that runs past this one. */
const MATH_FENCE = String.raw` {0,3}(\$\$|\\\[)(?=[ \t]*(?:\n|$)|(?!.*(?:\$\$|\\\]))[^\n\\=^]*[\\=^].*\n)`;
const OPENS_MATH = new RegExp(`^${MATH_FENCE}`);
const PARAGRAPH_END = new RegExp(`\n\n|\n#+ |\n${MATH_FENCE}`);

/** Where display math interrupts the first paragraph of `source`, if it does. */
function mathInterruption(source: string): number | undefined {
  const end = PARAGRAPH_END.exec(source);
  if (!end?.[1]) return undefined;
  // Marked passes a paragraph without its first character, which may be half of a `$$`.
  const closesEarlierMath =
    source.slice(0, end.index).split(/\$\$|^\$(?=[^$]*(?:\$\$|$))/).length % 2 === 0;
  return closesEarlierMath ? undefined : end.index;
}

function mathBlock(source: string): Tokens.Code | undefined {
  const opener = OPENS_MATH.exec(source);
  if (!opener) return undefined;
  const closer = source.indexOf(opener[1] === '$$' ? '$$' : '\\]', opener[0].length);
  const end = closer < 0 ? source.length : closer;
  const text = source.slice(opener[0].length, end);
  return { type: 'code', lang: 'math', raw: source.slice(0, end + 2), text };
}

const countCells = (row: string) => row.replace(/\\\||^\s*\||\|\s*$/g, '').split('|').length;

/** Where blocks in a chat differ from GFM. */
export const blockSyntax: MarkedExtension = {
  extensions: [
    {
      name: 'mathBlock',
      level: 'block',
      start: mathInterruption,
      tokenizer: mathBlock,
    },
  ],
  tokenizer: {
    html: () => undefined,

    // A lone `=` inside a formula underlines nothing.
    lheading(source) {
      return stock.lheading.call(this, source.slice(0, mathInterruption(source)));
    },

    // `[1]: 年度报告` is a note for the reader, and must not vanish as a link's definition.
    def(source) {
      const token = stock.def.call(this, source);
      return token && !token.tag.startsWith('^') && /^\w+:|^[/#]/.test(token.href)
        ? token
        : undefined;
    },

    table(source) {
      const columns = countCells(/.*/.exec(source)?.[0] ?? '');
      const token = columns > MAX_COLUMNS ? undefined : stock.table.call(this, source);
      if (!token) return undefined;
      // GFM would drop the cells that the bars of `$P(A|B)$` push out of a row.
      const escapeBars = (math: string) => math.replace(/(?<!\\)\|/g, '\\|');
      const repaired = token.raw.replace(/.+/g, (row) =>
        countCells(row) > columns ? replaceMath(row, escapeBars) : row,
      );
      if (repaired === token.raw) return token;
      return { ...token, rows: stock.table.call(this, repaired)?.rows ?? token.rows };
    },
  },
};
