import type { MessageRecord } from '@/lib/client/storage/records';
import { isListed, questionFiles, questionText } from '@/lib/client/storage/records';
import { storage } from '@/lib/client/storage/storage';
import type { Conversation } from '@/lib/core/protocol/stored-records';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { wordsOf } from '@/lib/core/reply/words-of';
import { byCreation } from '../state/branches';
import { chatStore, getThread } from '../state/chat-store';
import { showBranch } from './edit-conversation';
import { loadThread } from './load-thread';
import { navigate } from './navigation';

export interface SearchHit {
  conversation: Conversation;
  /** The first match in its messages, with the words around it. */
  excerpt?: { messageId: string; before: string; match: string; after: string };
}

export type Search = (query: string) => SearchHit[];

interface Passage {
  id: string;
  createdAt: number;
  text: string;
  folded: string;
}

/** These few are read first, so that the top of the results needn't wait for a long history. */
const NEWEST = 20;

/** Full-width letters and digits match their ASCII twins. Lengths are kept, so offsets carry over. */
function fold(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replaceAll('İ', 'I')
    .toLowerCase();
}

function searchableText(message: MessageRecord): string {
  try {
    if (message.role === 'user') {
      const names = questionFiles(message).map(({ filename }) => filename);
      return [questionText(message), ...names].join('\n').trim();
    }
    return wordsOf(foldEvents(message.events));
  } catch {
    return '';
  }
}

/**
 * Reads every message once, and resolves with a search over them. Meanwhile `onNewest` gets one
 * over the newest conversations. It matches substrings, which suits Chinese: there are no words to
 * split on.
 */
export async function prepareSearch(onNewest?: (search: Search) => void): Promise<Search> {
  const conversations = (await storage.readAllConversations()).filter(isListed);
  conversations.sort((a, b) => b.activeAt - a.activeAt);
  if (onNewest && conversations.length > NEWEST) {
    const newest = conversations.slice(0, NEWEST);
    const stored = await Promise.all(newest.map(({ id }) => storage.readConversation(id)));
    onNewest(
      await searchOver(
        newest,
        stored.map((one) => one?.messages ?? []),
      ),
    );
  }
  return searchOver(conversations, storage.readMessageBatches());
}

async function searchOver(
  conversations: Conversation[],
  batches: Iterable<MessageRecord[]> | AsyncIterable<MessageRecord[]>,
): Promise<Search> {
  const passages = new Map(conversations.map(({ id }) => [id, [] as Passage[]]));
  for await (const batch of batches) {
    for (const message of batch) {
      const { id, createdAt, conversationId } = message;
      const text = searchableText(message);
      passages.get(conversationId)?.push({ id, createdAt, text, folded: fold(text) });
    }
  }
  const entries = conversations.map((conversation) => ({
    conversation,
    title: fold(conversation.title),
    passages: passages.get(conversation.id)?.sort(byCreation) ?? [],
  }));

  return (query) => {
    const terms = fold(query).split(/\s+/).filter(Boolean).map(patternOf);
    return entries.flatMap(({ conversation, title, passages }) => {
      const occurs = (term: RegExp) =>
        term.test(title) || passages.some(({ folded }) => term.test(folded));
      return terms.every(occurs) ? { conversation, excerpt: excerptOf(passages, terms) } : [];
    });
  };
}

const MARK = /[*_~`[\]\\]/;
/** What Markdown may put between two letters that are shown side by side. */
const UNSEEN = String.raw`(?:[*_~\x60[\\]|\]\([^)\s]*\)){0,8}`;

function patternOf(term: string): RegExp {
  const letters = [...term].map((letter, index) => {
    const literal = letter.replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
    // A Markdown mark in the query is matched literally, or a run of them would make the pattern exponential.
    return index === 0 || MARK.test(letter) ? literal : UNSEEN + literal;
  });
  return new RegExp(letters.join(''));
}

const withoutMarks = (text: string) => text.replace(/\*\*|~~|`|\[|\](\([^)\s]*\)?)?/g, '');

/** From the first message that holds every term, or else any. */
function excerptOf(passages: Passage[], terms: RegExp[]): SearchHit['excerpt'] {
  const passage =
    passages.find(({ folded }) => terms.every((term) => term.test(folded))) ??
    passages.find(({ folded }) => terms.some((term) => term.test(folded)));
  const found = passage && terms.map((term) => term.exec(passage.folded)).find(Boolean);
  if (!found) return undefined;
  const { id: messageId, text } = passage;
  const [start, end] = [found.index, found.index + found[0].length];
  const lineStart = text.lastIndexOf('\n', start) + 1;
  const from = Math.max(lineStart, start - 8);
  return {
    messageId,
    before: (from > lineStart ? '…' : '') + withoutMarks(text.slice(from, start)).toWellFormed(),
    match: withoutMarks(text.slice(start, end)) || text.slice(start, end),
    after: withoutMarks(text.slice(end, end + 60).split('\n')[0] ?? ''),
  };
}

/** Opens a hit's conversation, on the branch and at the place of its match. */
export async function openHit({ conversation: { id }, excerpt }: SearchHit) {
  navigate(id);
  if (!getThread(id)) await loadThread(id);
  if (!excerpt || chatStore.getState().currentId !== id) return;
  showBranch(excerpt.messageId);
  chatStore.setState({ sought: { messageId: excerpt.messageId, words: excerpt.match } });
}
