import type { Links } from 'marked';
import { copyText } from '@/lib/client/browser/copy-text';
import type { Block } from './block';
import { lexBlocks } from './lex-blocks';
import { findResumePoint, isBoundary } from './resume-point';

type GrowingBlock = Extract<Block, { parts: unknown }>;

/** What no further text can change. */
interface Frozen {
  blocks: Block[];
  links: Links;
  end: number;
  /** The finished parts of the block that starts at `end`. */
  resume?: { head: GrowingBlock; prefix: string; at: number };
}

export interface MarkdownDocument {
  source: string;
  blocks: Block[];
  links: Links;
  frozen: Frozen;
}

export const NO_LINKS: Links = Object.create(null);
const NOTHING_FROZEN: Frozen = { blocks: [], links: NO_LINKS, end: 0 };

const withNewlines = (text: string) => text.replaceAll('\r\n', '\n').replaceAll('\r', '\n');

const isEmpty = (links: Links) => Object.keys(links).length === 0;

/** The first definition of a label wins. */
const addLinks = (earlier: Links, later: Links): Links =>
  isEmpty(later) ? earlier : Object.assign(Object.create(null), later, earlier);

/** What comes out as it was `drawn` keeps its identity, and so isn't drawn again. */
const keepIfSame = <T>(parsed: T, drawn?: T): T =>
  drawn && (drawn === parsed || JSON.stringify(drawn) === JSON.stringify(parsed)) ? drawn : parsed;

function parseFrom(source: string, from: Frozen, drawn: Block[] = []): MarkdownDocument {
  const { head, prefix = '', at = from.end } = from.resume ?? {};
  const tail = copyText(prefix + source.slice(at));
  const shift = at - prefix.length;
  const lexed = lexBlocks(tail);
  // An underline can turn a paragraph into a heading long after it began.
  if (head && lexed[0]?.block?.type !== head.type) {
    return parseFrom(source, { ...from, resume: undefined }, drawn);
  }

  const blocks = [...from.blocks];
  let { links, end, resume } = from;
  let frozenCount = blocks.length;
  let frozenLinks = links;

  for (const [index, entry] of lexed.entries()) {
    let { block } = entry;
    if (index === 0 && head && block && 'parts' in block) {
      block = { ...head, parts: [...head.parts, ...block.parts] } as Block;
    }
    const isFirstOpen = index === 0 || end === shift + entry.start;
    const next = lexed[index + 1];
    if (block) blocks.push(next ? keepIfSame(block, drawn[blocks.length]) : block);
    links = addLinks(links, entry.links);

    if (next && isBoundary(tail, entry, next)) {
      frozenCount = blocks.length;
      frozenLinks = links;
      end = shift + next.start;
      resume = undefined;
    } else if (isFirstOpen && block && 'parts' in block && isEmpty(entry.links)) {
      const point = findResumePoint(tail, entry);
      if (!point) continue;
      const finished = { ...block, parts: block.parts.slice(0, -point.partsLeft) } as GrowingBlock;
      resume = { head: finished, prefix: point.prefix, at: shift + point.at };
    }
  }
  const frozen = { blocks: blocks.slice(0, frozenCount), links: frozenLinks, end, resume };
  return { source, blocks, links, frozen };
}

/**
 * Parses `text`. If it extends `previous`, only the end is lexed again, and finished blocks, rows,
 * items and lines keep their identity.
 */
export function parseDocument(text: string, previous?: MarkdownDocument): MarkdownDocument {
  const source = withNewlines(text);
  if (source === previous?.source) return previous;
  const grew = previous && source.slice(0, previous.source.length) === previous.source;
  const parsed = parseFrom(source, grew ? previous.frozen : NOTHING_FROZEN, previous?.blocks);
  return { ...parsed, links: keepIfSame(parsed.links, previous?.links) };
}

/** Parses a finished text in one piece, so that it can't depend on how it arrived. */
export function parseFinished(text: string, streamed?: MarkdownDocument): MarkdownDocument {
  return parseFrom(withNewlines(text), NOTHING_FROZEN, streamed?.blocks);
}
