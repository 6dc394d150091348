import { type Conversation, type MessageRecord, questionText } from '@/lib/client/storage/records';
import { storage } from '@/lib/client/storage/storage';
import { foldEvents } from '@/lib/core/reply/reduce-reply';

export interface SearchHit {
  conversation: Conversation;
  /** The first match in its messages, with the words around it. */
  excerpt?: { before: string; match: string; after: string };
}

interface Entry {
  conversation: Conversation;
  text: string;
  folded: string;
}

const MAX_HITS = 50;

/** Full-width letters and digits match their ASCII twins. Lengths are kept, so offsets carry over. */
function fold(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replaceAll('İ', 'I')
    .toLowerCase();
}

function valuesOf(json: unknown): unknown[] {
  return typeof json === 'object' && json ? Object.values(json).flatMap(valuesOf) : [json];
}

function searchableText(message: MessageRecord): string {
  try {
    if (message.role === 'user') return questionText(message).trim();
    const { parts } = foldEvents(message.events);
    const texts = parts.map((part) =>
      part.kind === 'call' ? valuesOf(part.input).join(' · ') : part.text,
    );
    return texts.join('\n');
  } catch {
    return '';
  }
}

/**
 * Reads every message once, and returns a search over them. It matches substrings, which suits
 * Chinese: there are no words to split on.
 */
export async function prepareSearch(): Promise<(query: string) => SearchHit[]> {
  const texts = new Map<string, string>();
  for await (const batch of storage.readMessageBatches()) {
    for (const message of batch) {
      const { conversationId: id } = message;
      texts.set(id, `${texts.get(id) ?? ''}${searchableText(message)}\n`);
    }
  }

  const entries = (await storage.readAllConversations())
    .sort((a, b) => b.activeAt - a.activeAt)
    .map((conversation): Entry => {
      const text = texts.get(conversation.id) ?? '';
      return { conversation, text, folded: fold(text + conversation.title) };
    });
  return (query) => search(entries, fold(query).split(/\s+/).filter(Boolean));
}

function search(entries: Entry[], terms: string[]): SearchHit[] {
  const hits: SearchHit[] = [];
  for (const entry of entries) {
    if (!terms.every((term) => entry.folded.includes(term))) continue;
    hits.push({ conversation: entry.conversation, excerpt: excerptOf(entry, terms[0] ?? '') });
    if (hits.length === MAX_HITS) break;
  }
  return hits;
}

function excerptOf({ text, folded }: Entry, term: string): SearchHit['excerpt'] {
  const start = folded.indexOf(term);
  const end = start + term.length;
  if (end > text.length) return undefined;
  const lineStart = text.lastIndexOf('\n', start) + 1;
  const from = Math.max(lineStart, start - 8);
  return {
    before: (from > lineStart ? '…' : '') + text.slice(from, start).toWellFormed(),
    match: text.slice(start, end),
    after: text.slice(end, end + 60).split('\n')[0] ?? '',
  };
}
