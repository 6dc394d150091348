import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import type { Document } from '@/lib/core/data/table';

export interface Passage {
  /** Counted from 1, through the whole document. */
  number: number;
  /** Only in a document that came in pages. A passage never spans two. */
  page?: number;
  text: string;
}

/** A budget of at least this much always holds a passage. */
export const PASSAGE_TOKENS = 320;
/** What a passage's number and page take beside its text. */
const LABEL_TOKENS = 20;
/** Where to cut, from best to worst. */
const BREAKS = [/\n\s*\n/g, /[。！？；]|[.!?]\s/g, /\n/g, /[\s，、]/g];

const cache = new WeakMap<Document, Passage[]>();

export function passagesOf(document: Document): Passage[] {
  let passages = cache.get(document);
  if (!passages) {
    passages = document.pages
      .flatMap((page, at) => split(page).map((text) => ({ at, text })))
      .map(({ at, text }, index) => ({
        number: index + 1,
        ...(document.paged && { page: at + 1 }),
        text,
      }));
    cache.set(document, passages);
  }
  return passages;
}

/** As many of the first passages as fit, and always one. */
export function takeWithin(passages: Passage[], tokens: number): Passage[] {
  let spent = 0;
  const end = passages.findIndex(({ text }, at) => {
    spent += estimateTokens(text) + LABEL_TOKENS;
    return at > 0 && spent > tokens;
  });
  return end < 0 ? passages : passages.slice(0, end);
}

function split(page: string): string[] {
  const room = PASSAGE_TOKENS - LABEL_TOKENS;
  const texts: string[] = [];
  for (let start = 0; start < page.length; ) {
    let text = page.slice(start, start + room * 3);
    for (let size = estimateTokens(text); size > room; size = estimateTokens(text)) {
      text = text.slice(0, Math.floor((text.length * room) / size));
    }
    if (start + text.length < page.length) text = text.slice(0, findBreak(text));
    start += text.length;
    if (text.trim()) texts.push(text.trim());
  }
  return texts;
}

function findBreak(text: string): number {
  const half = text.length >> 1;
  for (const pattern of BREAKS) {
    const last = [...text.slice(half).matchAll(pattern)].at(-1);
    if (last) return half + last.index + last[0].length;
  }
  return /[\ud800-\udbff]$/.test(text) ? text.length - 1 : text.length;
}
