import { Lexer, type Links, Marked, type Token, Tokenizer } from 'marked';
import markedCjkFriendly from 'marked-cjk-friendly';
import { findMath, MATH_OPENER, type MathSpan, replaceMath } from './math/find-math';
import { MAX_PIECE } from './split-paragraph';

const MAX_DEPTH = 8;
/** Each opener without a closer costs a scan of all that follows it. */
const MAX_UNCLOSED = 40;

/** Marked itself stops at `www.` only after a space. */
const TEXT_END = new RegExp(`${MATH_OPENER.source}|(?<![!-~])www\\.`);
/** Chinese punctuation that Unicode shares with Western scripts. */
const SHARED_PUNCTUATION = /[“”‘’…—·]/g;
/** The end of a label as models write it, where CommonMark sees no closer: `**湿度:**60%`. */
const LABEL_END = /(?<=\S)[:.!?%)](?=\*\*[^\s*])|(?<=：) (?=\*\*)/g;

const FOOTNOTE = /^\[\^([^\s\]]{1,40})\]:?/;
/** A model whose template opened `<think>` for it writes only the closing tag. */
const THINKING_END = /^<\/think>[ \t]*\n?/;
const SCRIPT = /^<(su[bp])>([^<>\n]{1,200})<\/\1>/;

/** What a chat's text has beyond Markdown. */
export type OwnToken = { raw: string } & (
  | ({ type: 'math' } & MathSpan)
  | { type: 'footnote'; label: string }
  | { type: 'thinking-end' }
  | { type: 'sub' | 'sup'; tokens: Token[] }
);

class InlineLexer extends Lexer {
  depth = 0;
  unclosed = 0;

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    if (this.depth === MAX_DEPTH || source.length > 2 * MAX_PIECE) {
      return [{ type: 'text', raw: source, text: source }];
    }
    this.depth++;
    const result = super.inlineTokens(source, tokens);
    this.depth--;
    return result;
  }
}

function findSpan<T>(lexer: Lexer, find: () => T | false | undefined): T | undefined {
  const budget = lexer as InlineLexer;
  const token = budget.unclosed < MAX_UNCLOSED && find();
  if (!token) budget.unclosed++;
  return token || undefined;
}

const cjk = markedCjkFriendly().tokenizer as Pick<Tokenizer, 'emStrong' | 'del'>;

const { defaults } = new Marked({
  breaks: true,
  extensions: [
    {
      name: 'math',
      level: 'inline',
      start: (source) => source.search(TEXT_END),
      tokenizer(source, tokens) {
        const math = /^[$\\]/.test(source) && findMath(source, tokens.at(-1)?.raw.at(-1));
        return math ? { type: 'math', ...math } : undefined;
      },
    },
    {
      name: 'footnote',
      level: 'inline',
      tokenizer(source, tokens) {
        const [whole, label] = FOOTNOTE.exec(source) ?? [];
        // With no note of that name, `[^abc]` is a regular expression.
        if (!whole || !label || !(/^\d+$/.test(label) || this.lexer.tokens.links[`^${label}`]))
          return;
        const opensNote = (tokens.at(-1)?.type ?? 'br') === 'br';
        return { type: 'footnote', raw: opensNote ? whole : `[^${label}]`, label };
      },
    },
    {
      name: 'thinking-end',
      level: 'inline',
      tokenizer(source, tokens) {
        const raw = THINKING_END.exec(source)?.[0];
        // In the middle of a sentence, the answer is speaking of the tag.
        const followsSentence =
          raw && /(?:^|[\n.!?。！？…] ?)$/.test(tokens.at(-1)?.raw.slice(-2) ?? '');
        return followsSentence ? { type: 'thinking-end', raw } : undefined;
      },
    },
    {
      name: 'script',
      level: 'inline',
      tokenizer(source) {
        const [raw, type, text = ''] = SCRIPT.exec(source) ?? [];
        return raw && type ? { type, raw, tokens: this.lexer.inlineTokens(text) } : undefined;
      },
    },
  ],
  hooks: {
    emStrongMask: (source) =>
      replaceMath(source, (raw) => `[${'a'.repeat(raw.length - 2)}]`)
        .replace(SHARED_PUNCTUATION, '，')
        .replace(LABEL_END, '，'),
  },
  tokenizer: {
    // A table cell has no other way to break a line.
    tag(source) {
      const raw = /^<br ?\/?>/i.exec(source)?.[0];
      if (!raw) return undefined;
      return { type: 'html', raw, text: raw, inLink: false, inRawBlock: false, block: false };
    },

    emStrong(source, masked, before = '') {
      const next = /^(?:\*{1,6}(?!\*)|_{1,6}(?!_))(\S)/.exec(source)?.[1];
      const isArithmetic = /\d/.test(before) && /^\*\*?\d/.test(source);
      const isInWord = /\w/.test(before) && source.startsWith('_');
      if (!next || isArithmetic || isInWord) return undefined;
      const flank = next.search(SHARED_PUNCTUATION) === 0 ? '，' : before;
      return findSpan(this.lexer, () => cjk.emStrong.call(this, source, masked, flank));
    },

    // One tilde is a range, as in 3~5天, and so are two between digits.
    del(source, masked, before = '') {
      const isRange = /\d/.test(before) && /^~~\d/.test(source);
      if (!source.startsWith('~~') || isRange) return undefined;
      return findSpan(this.lexer, () => cjk.del.call(this, source, masked, before));
    },

    url(source) {
      const address = findAddress(source);
      return address ? Tokenizer.prototype.url.call(this, address) : false;
    },
  },
});

export function lexInline(text: string, links: Links): Token[] {
  const lexer = new InlineLexer(defaults);
  lexer.tokens.links = links;
  return lexer.inlineTokens(text);
}

const START = /^(?:https?:\/\/|ftp:\/\/|www\.)/i;
const PLAIN = /[^\s"<>\u2010-\u2bff\u2e80-\uffef]/;
/** Chinese belongs to an address only as a value, a folder, a file or an encyclopedia's entry. */
const CHINESE = /(?<==|\/wiki\/|\/item\/)[\u4e00-\u9fff]+|(?<=\/)[\u4e00-\u9fff]+(?=[/.]\w)/;
const ADDRESS = new RegExp(`^(?:${PLAIN.source}|${CHINESE.source})+`);

/** The bare address at the start of `source`. Chinese puts no space after one. */
function findAddress(source: string): string | undefined {
  return START.test(source) ? ADDRESS.exec(source)?.[0].replace(/[([{]$/, '') : undefined;
}
