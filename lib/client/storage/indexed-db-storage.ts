import { ownName } from '@/lib/client/account/account';
import type { Conversation } from '@/lib/core/protocol/stored-records';
import type { KeptFile } from './blob-or-bytes';
import { withBlob, writeBlobsOrBytes } from './blob-or-bytes';
import { withNewerEdits } from './edits';
import { type HistoryStorage, NEW_CHAT } from './history-storage';
import { type Database, type FileStore, inBatches, openDatabase } from './open-database';
import { fileKeys, isAhead, isConversation, isListed, isMessage } from './records';

const STORES = ['conversations', 'messages'] as const;

const keysOf = (conversationId: string) =>
  IDBKeyRange.bound([conversationId], [conversationId, []]);

/** Resolves with the result of `work` once its transaction is on disk. */
async function commit<T>({ done }: { done: Promise<void> }, work: () => Promise<T>): Promise<T> {
  const [result] = await Promise.all([work(), done]);
  return result;
}

async function addFiles(store: FileStore, conversationId: string, files: KeptFile[]) {
  for (const file of files) {
    const key: [string, string] = [conversationId, file.key];
    if (!(await store.getKey(key))) await store.put(file, key);
  }
}

async function moveFromNewChat(store: FileStore, conversationId: string, key: string) {
  const file = await store.get([NEW_CHAT, key]);
  if (!file) return;
  await addFiles(store, conversationId, [file]);
  await store.delete([NEW_CHAT, key]);
}

/** A history in this browser, by default the person's own. The database opens at its first use. */
export function indexedDbStorage(name?: string): HistoryStorage {
  let opened: Promise<Database> | undefined;
  const database = () => {
    opened ??= openDatabase(name ?? ownName());
    return opened;
  };

  return {
    async readConversations(limit) {
      const order = (await database()).transaction('conversations').store.index('order');
      const found: Conversation[] = [];
      let cursor = await order.openCursor(null, 'prev');
      for (; cursor && found.length < limit; cursor = await cursor.continue()) {
        if (isConversation(cursor.value) && isListed(cursor.value)) found.push(cursor.value);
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
      const transaction = (await database()).transaction(
        [...STORES, 'files'] as const,
        'readwrite',
      );
      const conversations = transaction.objectStore('conversations');
      const messages = transaction.objectStore('messages');
      await commit(transaction, async () => {
        const [stored, storedIds] = await Promise.all([
          conversations.get(id),
          messages.index('conversation').getAllKeys(id),
        ]);
        const known = new Set(storedIds);
        const edited = withNewerEdits(stored ?? whole.conversation, whole.conversation);
        const news = whole.messages.filter(({ id }) => !known.has(id));
        const drafted = stored ? [] : fileKeys(news.filter(isMessage));
        await Promise.all([
          conversations.put({ ...edited, ...place }),
          ...news.map((one) => messages.put(one)),
          ...drafted.map((key) => moveFromNewChat(transaction.objectStore('files'), id, key)),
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

    importConversations: (entries) =>
      writeBlobsOrBytes(async (keep) => {
        const files = await Promise.all(entries.map((entry) => keep(entry.files ?? [])));
        // It brings the file's schema along, which stays out of the first load.
        const { mergeImported } = await import('./merge-imported');
        const transaction = (await database()).transaction(
          [...STORES, 'files'] as const,
          'readwrite',
        );
        const conversations = transaction.objectStore('conversations');
        const messages = transaction.objectStore('messages');
        return commit(transaction, async () => {
          const counts = { added: 0, updated: 0, unchanged: 0 };
          for (const [index, entry] of entries.entries()) {
            const [stored, ...storedMessages] = await Promise.all([
              conversations.get(entry.conversation.id),
              ...entry.messages.map(({ id }) => messages.get(id)),
            ]);
            const { conversation, news, outcome } = mergeImported(entry, stored, storedMessages);
            await Promise.all([
              conversations.put(conversation),
              ...news.map((message) => messages.put(message)),
              addFiles(transaction.objectStore('files'), conversation.id, files[index] ?? []),
            ]);
            counts[outcome]++;
          }
          return counts;
        });
      }),

    async eraseConversation(id) {
      const transaction = (await database()).transaction(
        [...STORES, 'pieces', 'files'] as const,
        'readwrite',
      );
      const conversations = transaction.objectStore('conversations');
      const messages = transaction.objectStore('messages');
      const pieces = transaction.objectStore('pieces');
      const files = transaction.objectStore('files');
      return commit(transaction, async () => {
        const [conversation, itsMessages, itsPieces, itsFiles] = await Promise.all([
          conversations.get(id),
          messages.index('conversation').getAll(id),
          pieces.getAll(keysOf(id)),
          files.getAll(keysOf(id)),
        ]);
        await Promise.all([
          conversations.delete(id),
          pieces.delete(keysOf(id)),
          files.delete(keysOf(id)),
          ...itsMessages.map((message) => messages.delete(message.id)),
        ]);
        const byKey = Object.fromEntries(itsPieces.map(({ key, value }) => [key, value]));
        return (
          conversation && {
            conversation,
            messages: itsMessages,
            pieces: byKey,
            files: itsFiles.map(withBlob),
          }
        );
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
        const storedKeys = await store.getAllKeys(keysOf(conversationId));
        const known = new Set(storedKeys.map(([, key]) => key));
        const news = Object.entries(pieces).filter(([key]) => !known.has(key));
        await Promise.all(news.map(([key, value]) => store.put({ conversationId, key, value })));
      });
    },

    async readFile(conversationId, key) {
      const file = await (await database()).get('files', [conversationId, key]);
      return file && withBlob(file);
    },

    writeFiles: (conversationId, files) =>
      writeBlobsOrBytes(async (keep) => {
        const kept = await keep(files);
        const transaction = (await database()).transaction(['files'], 'readwrite');
        await commit(transaction, () =>
          addFiles(transaction.objectStore('files'), conversationId, kept),
        );
      }),

    eraseFile: async (conversationId, key) =>
      (await database()).delete('files', [conversationId, key]),
  };
}
