import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import {
  type Conversation,
  FORMAT_VERSION,
  isAhead,
  isConversation,
  type MessageRecord,
  type ReplyRecord,
  type StoredConversation,
} from './records';

interface Schema extends DBSchema {
  conversations: { key: string; value: Conversation; indexes: { order: [number, number] } };
  messages: { key: string; value: MessageRecord; indexes: { conversation: string } };
  /** Parts of upstream requests, for the inspector. */
  pieces: { key: [string, string]; value: { conversationId: string; key: string; value: unknown } };
}

export const STORES = ['conversations', 'messages'] as const;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export async function database() {
  opened ??= openDB<Schema>('infly-chat', FORMAT_VERSION, {
    upgrade(db) {
      db.createObjectStore('conversations', { keyPath: 'id' }).createIndex('order', [
        'pinned',
        'activeAt',
      ]);
      db.createObjectStore('messages', { keyPath: 'id' }).createIndex(
        'conversation',
        'conversationId',
      );
      db.createObjectStore('pieces', { keyPath: ['conversationId', 'key'] });
    },
    // Lets a newer version of the app, in another tab, upgrade the database.
    blocking: (_current, _next, event) => (event.target as IDBDatabase).close(),
  });
  return opened;
}

/** Pinned first, then newest first. It reads only `limit` records, however many there are. */
export async function readConversations(limit: number): Promise<Conversation[]> {
  const order = (await database()).transaction('conversations').store.index('order');
  const found: Conversation[] = [];
  let cursor = await order.openCursor(null, 'prev');
  for (; cursor && found.length < limit; cursor = await cursor.continue()) {
    if (isConversation(cursor.value)) found.push(cursor.value);
  }
  return found;
}

export async function readConversation(id: string): Promise<StoredConversation | undefined> {
  const transaction = (await database()).transaction(STORES);
  const [conversation, messages] = await Promise.all([
    transaction.objectStore('conversations').get(id),
    transaction.objectStore('messages').index('conversation').getAll(id),
  ]);
  return conversation && isConversation(conversation) ? { conversation, messages } : undefined;
}

const BATCH = 200;

/** Every message, in batches that leave the page responsive. */
export async function* readMessageBatches(): AsyncGenerator<MessageRecord[]> {
  const db = await database();
  let batch = await db.getAll('messages', null, BATCH);
  for (let last = batch.at(-1); last; last = batch.at(-1)) {
    yield batch;
    batch = await db.getAll('messages', IDBKeyRange.lowerBound(last.id, true), BATCH);
  }
}

/**
 * Changes only the fields in `patch`, so what another tab changed is kept, and adds the messages
 * that are not stored yet. A conversation that isn't stored is created from `whole`.
 */
export async function writeConversation(whole: StoredConversation, patch: Partial<Conversation>) {
  const { id } = whole.conversation;
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const conversations = transaction.objectStore('conversations');
  const messages = transaction.objectStore('messages');
  const write = async () => {
    const [stored, storedIds] = await Promise.all([
      conversations.get(id),
      messages.index('conversation').getAllKeys(id),
    ]);
    const known = new Set(storedIds);
    await Promise.all([
      conversations.put({ ...(stored ?? whole.conversation), ...patch }),
      ...whole.messages.filter(({ id }) => !known.has(id)).map((message) => messages.put(message)),
    ]);
  };
  await Promise.all([write(), transaction.done]);
}

/**
 * Updates a stored reply, unless another tab has taken it further: then nothing is written, and
 * that tab's record is returned. With `claim`, this tab must be the first to reach `reply.runs`.
 */
export async function writeReply(reply: ReplyRecord, claim = false) {
  const { store, done } = (await database()).transaction('messages', 'readwrite');
  const write = async () => {
    const stored = await store.get(reply.id);
    if (stored?.role !== 'assistant') return undefined;
    if (isAhead(stored, reply) || (claim && stored.runs === reply.runs)) return stored;
    await store.put(reply);
  };
  return (await Promise.all([write(), done]))[0];
}

export async function eraseConversation(id: string) {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const messages = transaction.objectStore('messages');
  const messageIds = await messages.index('conversation').getAllKeys(id);
  await Promise.all([
    transaction.objectStore('conversations').delete(id),
    ...messageIds.map((messageId) => messages.delete(messageId)),
    transaction.done,
  ]);
}
