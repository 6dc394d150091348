import { type Lexer, type MarkedExtension, Tokenizer, type Tokens } from 'marked';
import { replaceMath } from './math/find-math';

const MAX_COLUMNS = 64;
const stock = Tokenizer.prototype;

/** `$$` or `\[` with its formula on the following lines, or with TeX that runs past this one. */
const MATH_FENCE = String.raw` {0,3}(\$\$|\\\[)(?=[ \t]*(?:\n|$)|(?!.*(?:\$\$|\\\]))[^\n\\=^]*[\\=^].*\n)`;
const OPENS_MATH = new RegExp(`^${MATH_FENCE}`);
/** LaTeX needs no `$$` around these, so models write them bare. */
const ENVIRONMENT = String.raw` {0,3}\\begin\{((?:align|aligned|alignat|array|cases|equation|gather|gathered|multline|split|[bBpvV]?matrix)\*?)\}`;
const OPENS_ENVIRONMENT = new RegExp(`^${ENVIRONMENT}`);
const PARAGRAPH_END = new RegExp(`\n\n|\n#+ |\n${MATH_FENCE}|\n${ENVIRONMENT}|\n(<details[ >])`);
const DETAILS = /^ {0,3}<details(?: open)?>\s*(?:<summary>(.*?)(?:<\/summary>|$))?/s;
/** Only a block of these languages can be meant to hold another block. */
const OUTER_FENCE = /^```(markdown|mdx?|text|txt|plaintext)[ \t]*\n/i;

/** Where display math or a fold interrupts the first paragraph of `source`, if it does. */
function interruption(source: string): number | undefined {
  const end = PARAGRAPH_END.exec(source);
  if (end?.[3]) return end.index;
  if (!end?.[1] && !end?.[2]) return undefined;
  const before = source.slice(0, end.index);
  if (end[2] && before.lastIndexOf('\\[') > before.lastIndexOf('\\]')) return undefined;
  // Marked passes a paragraph without its first character, which may be half of a `$$`.
  const closesEarlierMath = before.split(/\$\$|^\$(?=[^$]*(?:\$\$|$))/).length % 2 === 0;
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

function environmentBlock(source: string): Tokens.Code | undefined {
  const name = OPENS_ENVIRONMENT.exec(source)?.[1];
  if (!name) return undefined;
  const closer = `\\end{${name}}`;
  const end = source.indexOf(closer);
  const raw = end < 0 ? source : source.slice(0, end + closer.length);
  return { type: 'code', lang: 'math', raw, text: raw };
}

/** The first of `marks` that closes what `source` opens with. A mark that opens has a group. */
function findCloser(source: string, marks: RegExp) {
  let depth = 0;
  for (const mark of source.matchAll(marks)) {
    depth += mark[1] ? 1 : -1;
    if (depth === 0) return { start: mark.index, end: mark.index + mark[0].length };
  }
  return { start: source.length, end: source.length };
}

function nestingFence(source: string): Tokens.Code | undefined {
  const [opener, lang] = OUTER_FENCE.exec(source) ?? [];
  if (!opener) return undefined;
  const { start, end } = findCloser(source, /^ {0,3}```(?:([a-z][^`\n]*)|`*[ \t]*)$/gim);
  return {
    type: 'code',
    lang,
    raw: source.slice(0, end),
    text: source.slice(opener.length, start),
  };
}

function detailsBlock(source: string, lexer: Lexer) {
  const [opener, summary = ''] = DETAILS.exec(source) ?? [];
  if (!opener) return undefined;
  const { start, end } = findCloser(source, /(<details[ >])|<\/details>/g);
  const tokens = lexer.blockTokens(source.slice(opener.length, start).trim(), []);
  return {
    type: 'blockquote',
    raw: source.slice(0, end),
    tokens,
    summary: summary.replace(/<\/?(b|strong)>/g, '**').trim(),
  };
}

const splitCells = (row: string) => row.replace(/^\s*\||(?<!\\)\|\s*$/g, '').split(/(?<!\\)\|/);
const escapeBars = (text: string) => text.replace(/(?<!\\)\|/g, '\\|');

/**
 * GFM drops the cells that a row has too many. Bars in code or math, as in `$P(A|B)$`, are the
 * usual cause, and whatever is still left over joins the last cell.
 */
function fitRow(row: string, columns: number): string {
  if (splitCells(row).length <= columns) return row;
  const cells = splitCells(replaceMath(row.replace(/(`+)[^`]+\1/g, escapeBars), escapeBars));
  const last = cells
    .splice(columns - 1)
    .join('\\|')
    .replace(/(\\\|\s*)+$/, '');
  return `|${[...cells, last].join('|')} |`;
}

/** Where blocks in a chat differ from GFM. */
export const blockSyntax: MarkedExtension = {
  extensions: [
    {
      name: 'ownBlock',
      level: 'block',
      start: interruption,
      tokenizer(source) {
        return (
          mathBlock(source) ??
          environmentBlock(source) ??
          nestingFence(source) ??
          detailsBlock(source, this.lexer)
        );
      },
    },
  ],
  tokenizer: {
    html: () => undefined,

    // A lone `=` inside a formula underlines nothing.
    lheading(source) {
      return stock.lheading.call(this, source.slice(0, interruption(source)));
    },

    // `[1]: 年度报告` is a note for the reader, and must not vanish as a link's definition.
    def(source) {
      const token = stock.def.call(this, source);
      return token && !token.tag.startsWith('^') && /^\w+:|^[/#]/.test(token.href)
        ? token
        : undefined;
    },

    table(source) {
      const columns = splitCells(/.*/.exec(source)?.[0] ?? '').length;
      const token = columns > MAX_COLUMNS ? undefined : stock.table.call(this, source);
      if (!token) return undefined;
      const repaired = token.raw.replace(/.+/g, (row) => fitRow(row, columns));
      if (repaired === token.raw) return token;
      return { ...token, rows: stock.table.call(this, repaired)?.rows ?? token.rows };
    },
  },
};
