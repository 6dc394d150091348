import { setImmediate } from 'node:timers/promises';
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
const PASSAGES_PER_SLICE = 100;

const indexes = new WeakMap<Document, Promise<TextIndex>>();

/** The passages that match best, for as long as `tokens` last. */
export async function searchDocument(
  document: Document,
  query: string,
  tokens: number,
): Promise<Findings> {
  const all = passagesOf(document);
  const index = indexes.get(document) ?? buildIndex(all);
  indexes.set(document, index);
  const matches = (await index)
    .search(query, MAX_MATCHES)
    .flatMap((match) => all[match.index] ?? []);
  const passages = takeWithin(matches, tokens);
  return { passages, more: matches.slice(passages.length).map(({ text: _, ...place }) => place) };
}

async function buildIndex(passages: Passage[]): Promise<TextIndex> {
  const index = new TextIndex();
  for (const { number, text } of passages) {
    index.add([{ text }]);
    if (number % PASSAGES_PER_SLICE === 0) await setImmediate();
  }
  return index;
}
