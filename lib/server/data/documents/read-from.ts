import type { Document } from '@/lib/core/data/table';
import { type Passage, passagesOf, takeWithin } from './passages';

export interface Excerpt {
  /** None, if the place asked for is past the end. */
  passages: Passage[];
  /** Where to go on, unless the document ends here. */
  next?: { passage: number; page?: number };
  passageCount: number;
  pageCount?: number;
}

/** Reads on from a page or a passage, both counted from 1, for as long as `tokens` last. */
export function readFrom(
  document: Document,
  { page = 1, passage }: { page?: number; passage?: number },
  tokens: number,
): Excerpt {
  const all = passagesOf(document);
  const start = all.findIndex((one) =>
    passage === undefined ? (one.page ?? 1) >= page : one.number >= passage,
  );
  const passages = start < 0 ? [] : takeWithin(all.slice(start), tokens);
  const next = all[start + passages.length];
  return {
    passages,
    next: next && { passage: next.number, page: next.page },
    passageCount: all.length,
    pageCount: document.paged ? document.pages.length : undefined,
  };
}
