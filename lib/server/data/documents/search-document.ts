import type { Document } from '@/lib/core/data/table';
import { TextIndex } from '@/lib/server/search/text-index';
import { type Passage, passagesOf, takeWithin } from './passages';

export interface Findings {
  /** The best first. */
  passages: Passage[];
  /** The next best, which did not fit. */
  more: Omit<Passage, 'text'>[];
}

const MAX_MATCHES = 20;

const indexes = new WeakMap<Document, TextIndex>();

/** The passages that match best, for as long as `tokens` last. */
export function searchDocument(document: Document, query: string, tokens: number): Findings {
  const all = passagesOf(document);
  const index = indexes.get(document) ?? buildIndex(all);
  indexes.set(document, index);
  const matches = index.search(query, MAX_MATCHES).flatMap((match) => all[match.index] ?? []);
  const passages = takeWithin(matches, tokens);
  return { passages, more: matches.slice(passages.length).map(({ text: _, ...place }) => place) };
}

function buildIndex(passages: Passage[]): TextIndex {
  const index = new TextIndex();
  for (const { text } of passages) index.add([{ text }]);
  return index;
}
