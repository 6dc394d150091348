import { Lexer, type Links, Marked, type MarkedToken, type Token, type TokensList } from 'marked';
import type { Block } from './block';
import { blockSyntax } from './block-syntax';
import { splitParagraph } from './split-paragraph';

const MAX_DEPTH = 12;
/** A numbered one needs no definition to be known for a footnote. */
const NAMED_FOOTNOTE = /^\[\^(?!\d+\])([^\s\]]{1,40})\]:/gm;

export interface LexedBlock {
  /** Absent for a link's definition, which shows nothing. */
  block?: Block;
  token: MarkedToken;
  start: number;
  links: Links;
}

class BlockLexer extends Lexer {
  /** For each top-level token, the length of the source from it onwards. */
  remaining: number[] = [];
  private depth = 0;

  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean) {
    if (this.depth === MAX_DEPTH) {
      tokens.push({ type: 'paragraph', raw: source, text: source, tokens: this.inline(source) });
    } else {
      this.depth++;
      super.blockTokens(source, tokens, clipped);
      this.depth--;
    }
    return tokens as TokensList;
  }
}

const { defaults } = new Marked(blockSyntax, {
  extensions: [
    {
      // Marked reports no positions, and the lengths of `raw` don't always add up.
      name: 'position',
      level: 'block',
      tokenizer(source, tokens) {
        const lexer = this.lexer as BlockLexer;
        if (tokens === lexer.tokens) lexer.remaining[tokens.length] = source.length;
        return undefined;
      },
    },
  ],
});

function toBlock(token: MarkedToken, links: Links): Block | undefined {
  const toBlocks = (tokens: Token[]) =>
    tokens.flatMap((child) => toBlock(child as MarkedToken, links) ?? []);

  switch (token.type) {
    case 'paragraph':
    case 'text': {
      // In a loose list, marked leaves a task's box in its text.
      const [first] = token.tokens ?? [];
      const text = token.text.slice(first?.type === 'checkbox' ? first.raw.length : 0);
      for (const [, label] of text.matchAll(NAMED_FOOTNOTE)) links[`^${label}`] = { href: '' };
      return { type: 'paragraph', parts: splitParagraph(text.trimEnd()) };
    }
    case 'heading':
      return { type: 'heading', depth: token.depth, text: token.text };
    case 'code': {
      const language = /^[\w+#-]*/.exec(token.lang ?? '')?.[0].toLowerCase() ?? '';
      if (language === 'math') return { type: 'math', tex: token.text.trim() };
      return { type: 'code', language, parts: token.text.replace(/\n$/, '').split('\n') };
    }
    case 'table':
      return {
        type: 'table',
        align: token.align,
        header: token.header.map((cell) => cell.text),
        parts: token.rows.map((row) => row.map((cell) => cell.text)),
      };
    case 'list':
      return {
        type: 'list',
        start: token.start === '' ? undefined : token.start,
        parts: token.items.map((item) => ({
          checked: item.checked,
          blocks: toBlocks(item.tokens),
        })),
      };
    case 'blockquote':
      return { type: 'quote', blocks: toBlocks(token.tokens), summary: Object(token).summary };
    case 'hr':
      return { type: 'rule' };
    case 'def':
      links[token.tag] ??= { href: token.href, title: token.title };
      return undefined;
    default:
      return undefined;
  }
}

/** Lexes block structure only. Inline markdown waits until it is drawn. */
export function lexBlocks(source: string): LexedBlock[] {
  const lexer = new BlockLexer(defaults);
  return lexer.blockTokens(source, lexer.tokens).flatMap((generic, index) => {
    const token = generic as MarkedToken;
    if (token.type === 'space') return [];
    const links: Links = Object.create(null);
    const start = source.length - (lexer.remaining[index] ?? 0);
    return { block: toBlock(token, links), token, start, links };
  });
}
