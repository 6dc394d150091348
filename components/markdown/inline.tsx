import { Image as ImageIcon } from 'lucide-react';
import type { MarkedToken, Token, Tokens } from 'marked';
import { createContext, memo, type ReactNode, use } from 'react';
import { useMessages } from '@/components/locale';
import { lexInline, type OwnToken } from '@/lib/client/markdown/lex-inline';
import { NO_LINKS } from '@/lib/client/markdown/parse-document';
import { closeInline } from '@/lib/client/markdown/unfinished';
import { markdownMessages } from '@/lib/core/i18n/messages/markdown';
import { ASK_TARGET } from '@/lib/core/protocol/ask-target';
import { Formula } from './formula';
import { PromptChip } from './prompt-chip';
import { FiguresContext } from './reply-scope';

export const LinksContext = createContext(NO_LINKS);

/** Most cells, items and sentences hold none of these, and skip the lexer. */
const MAY_HAVE_MARKUP = /[\\`*_~[<&$@\n]|:\/\/|www\./i;

function Link({ token, children }: { token: Tokens.Link | Tokens.Image; children: ReactNode }) {
  const href = safeHref(decodeEntities(token.href));
  if (!href) return children;
  return (
    <a href={href} title={token.title || undefined} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** Loading an image would send its address, and whatever a model put in it, to another host. */
function ImageLabel({ alt }: { alt: string }) {
  const t = useMessages(markdownMessages);
  return (
    <>
      <ImageIcon aria-hidden className="markdown-image" />
      {decodeEntities(alt) || t.image}
    </>
  );
}

function draw(token: MarkedToken | OwnToken, key: number, inLink: boolean) {
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del':
    case 'sub':
    case 'sup':
      return <token.type key={key}>{drawAll(token.tokens, inLink)}</token.type>;
    case 'codespan':
      return <code key={key}>{token.text}</code>;
    case 'br':
    case 'html':
      return <br key={key} />;
    case 'math':
      return <Formula key={key} tex={token.tex} display={token.display} open={false} />;
    case 'footnote':
      return (
        <sup key={key} className="markdown-note">
          [{token.label}]
        </sup>
      );
    case 'thinking-end':
      return <span key={key} className="markdown-divider" />;
    case 'link':
    case 'image': {
      if (token.type === 'link' && token.href === ASK_TARGET && !inLink) {
        return <PromptChip key={key} text={plainText(token.tokens)} />;
      }
      const label =
        token.type === 'image' ? (
          <ImageLabel key={key} alt={token.text} />
        ) : (
          drawAll(token.tokens, true)
        );
      if (inLink) return label;
      return (
        <Link key={key} token={token}>
          {label}
        </Link>
      );
    }
    case 'escape':
      return token.text;
    default:
      return decodeEntities(token.raw);
  }
}

function drawAll(tokens: Token[], inLink: boolean): ReactNode[] {
  return tokens.map((token, index) => draw(token as MarkedToken, index, inLink));
}

function plainText(tokens: Token[]): string {
  const textOf = (token: Token): string => {
    if ('tokens' in token && token.tokens) return plainText(token.tokens);
    return token.type === 'escape' || token.type === 'codespan'
      ? token.text
      : decodeEntities(token.raw);
  };
  return tokens.map(textOf).join('');
}

interface InlineProps {
  text: string;
  open: boolean;
  /** For a table's cell. */
  heading?: string;
  row?: string;
}

export const Inline = memo(function Inline({ text, open, heading, row = '' }: InlineProps) {
  let nodes: ReactNode = text;
  if (MAY_HAVE_MARKUP.test(text)) {
    // Only text that could refer to a definition is drawn again when one arrives.
    const links = text.includes('[') ? use(LinksContext) : NO_LINKS;
    nodes = drawAll(lexInline((open ? closeInline(text) : text).trimEnd(), links), false);
  }
  const mark = !open && /[\d０-９]/.test(text) ? use(FiguresContext) : undefined;
  return mark ? mark(nodes, heading === undefined ? undefined : { heading, row }) : nodes;
});

const PROTOCOLS = new Set(['http:', 'https:', 'mailto:', 'tel:']);

/** An address that is safe to link to. A relative one is not: it would point into this app. */
function safeHref(href: string): string | undefined {
  try {
    const url = new URL(href);
    return PROTOCOLS.has(url.protocol) ? url.href : undefined;
  } catch {
    return undefined;
  }
}

const decoded = new Map<string, string>();

function decodeEntity(entity: string): string {
  const known = decoded.get(entity);
  if (known) return known;
  // The browser has the table of 2,000 names. Only one entity at a time reaches its parser.
  const text = new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent ?? '';
  const result = text.length <= 2 ? text : entity;
  decoded.set(entity, result);
  return result;
}

function decodeEntities(text: string): string {
  return text.replace(/&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi, decodeEntity);
}
