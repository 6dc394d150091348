import { withNewerEdits } from './edits';
import type { HistoryStorage } from './history-storage';
import { type Database, inBatches, openDatabase } from './open-database';
import { type Conversation, isAhead, isConversation } from './records';

const STORES = ['conversations', 'messages'] as const;

const piecesOf = (conversationId: string) =>
  IDBKeyRange.bound([conversationId], [conversationId, []]);

/** Resolves with the result of `work` once its transaction is on disk. */
async function commit<T>({ done }: { done: Promise<void> }, work: () => Promise<T>): Promise<T> {
  const [result] = await Promise.all([work(), done]);
  return result;
}

/** The history in this browser. The database opens at its first use. */
export function indexedDbStorage(): HistoryStorage {
  let opened: Promise<Database> | undefined;
  const database = () => {
    opened ??= openDatabase();
    return opened;
  };

  return {
    async readConversations(limit) {
      const order = (await database()).transaction('conversations').store.index('order');
      const found: Conversation[] = [];
      let cursor = await order.openCursor(null, 'prev');
      for (; cursor && found.length < limit; cursor = await cursor.continue()) {
        if (isConversation(cursor.value)) found.push(cursor.value);
      }
      return found;
    },

    async readAllConversations() {
      return (await (await database()).getAll('conversations')).filter(isConversation);
    },

    async readConversation(id) {
      const transaction = (await database()).transaction(STORES);
      const [conversation, messages] = await Promise.all([
        transaction.objectStore('conversations').get(id),
        transaction.objectStore('messages').index('conversation').getAll(id),
      ]);
      return conversation && isConversation(conversation) ? { conversation, messages } : undefined;
    },

    readMessageBatches: () =>
      inBatches(async (range, count) => (await database()).getAll('messages', range, count)),

    async writeConversation(whole, place) {
      const { id } = whole.conversation;
      const transaction = (await database()).transaction(STORES, 'readwrite');
      const conversations = transaction.objectStore('conversations');
      const messages = transaction.objectStore('messages');
      await commit(transaction, async () => {
        const [stored, storedIds] = await Promise.all([
          conversations.get(id),
          messages.index('conversation').getAllKeys(id),
        ]);
        const known = new Set(storedIds);
        const edited = withNewerEdits(stored ?? whole.conversation, whole.conversation);
        await Promise.all([
          conversations.put({ ...edited, ...place }),
          ...whole.messages.filter(({ id }) => !known.has(id)).map((one) => messages.put(one)),
        ]);
      });
    },

    async writeReply(reply, claim) {
      const transaction = (await database()).transaction('messages', 'readwrite');
      return commit(transaction, async () => {
        const stored = await transaction.store.get(reply.id);
        if (stored?.role !== 'assistant') return undefined;
        if (isAhead(stored, reply) || (claim && stored.runs === reply.runs)) return stored;
        await transaction.store.put(reply);
      });
    },

    async importConversations(entries) {
      // It brings the file's schema along, which stays out of the first load.
      const { mergeImported } = await import('./merge-imported');
      const transaction = (await database()).transaction(STORES, 'readwrite');
      const conversations = transaction.objectStore('conversations');
      const messages = transaction.objectStore('messages');
      return commit(transaction, async () => {
        const counts = { added: 0, updated: 0, unchanged: 0 };
        for (const entry of entries) {
          const [stored, ...storedMessages] = await Promise.all([
            conversations.get(entry.conversation.id),
            ...entry.messages.map(({ id }) => messages.get(id)),
          ]);
          const { conversation, news, outcome } = mergeImported(entry, stored, storedMessages);
          await Promise.all([
            conversations.put(conversation),
            ...news.map((message) => messages.put(message)),
          ]);
          counts[outcome]++;
        }
        return counts;
      });
    },

    async eraseConversation(id) {
      const transaction = (await database()).transaction(
        [...STORES, 'pieces'] as const,
        'readwrite',
      );
      const conversations = transaction.objectStore('conversations');
      const messages = transaction.objectStore('messages');
      const pieces = transaction.objectStore('pieces');
      return commit(transaction, async () => {
        const [conversation, itsMessages, itsPieces] = await Promise.all([
          conversations.get(id),
          messages.index('conversation').getAll(id),
          pieces.getAll(piecesOf(id)),
        ]);
        await Promise.all([
          conversations.delete(id),
          pieces.delete(piecesOf(id)),
          ...itsMessages.map((message) => messages.delete(message.id)),
        ]);
        const byKey = Object.fromEntries(itsPieces.map(({ key, value }) => [key, value]));
        return conversation && { conversation, messages: itsMessages, pieces: byKey };
      });
    },

    async readPieces(conversationId, keys) {
      const { store } = (await database()).transaction('pieces');
      return Promise.all(keys.map(async (key) => (await store.get([conversationId, key]))?.value));
    },

    async writePieces(conversationId, pieces) {
      const transaction = (await database()).transaction('pieces', 'readwrite');
      const { store } = transaction;
      await commit(transaction, async () => {
        const storedKeys = await store.getAllKeys(piecesOf(conversationId));
        const known = new Set(storedKeys.map(([, key]) => key));
        const news = Object.entries(pieces).filter(([key]) => !known.has(key));
        await Promise.all(news.map(([key, value]) => store.put({ conversationId, key, value })));
      });
    },
  };
}
