import {
  type DBSchema,
  type IDBPDatabase,
  type IDBPObjectStore,
  type IDBPTransaction,
  openDB,
  type StoreNames,
} from 'idb';
import type { Conversation } from '@/lib/core/protocol/stored-records';
import type { KeptFile } from './blob-or-bytes';
import { FORMAT_VERSION, migrateMessage } from './migrate-message';
import type { MessageRecord } from './records';
import { storageError, storageStatus } from './storage-status';

interface Schema extends DBSchema {
  conversations: { key: string; value: Conversation; indexes: { order: [number, number] } };
  messages: { key: string; value: MessageRecord; indexes: { conversation: string } };
  pieces: { key: [string, string]; value: { conversationId: string; key: string; value: unknown } };
  files: { key: [conversationId: string, key: string]; value: KeptFile };
}

export type Database = IDBPDatabase<Schema>;
export type FileStore = IDBPObjectStore<Schema, StoreNames<Schema>[], 'files', 'readwrite'>;
type Upgrade = IDBPTransaction<Schema, StoreNames<Schema>[], 'versionchange'>;

/** Opens the database in the current format. An upgrade that fails leaves it as it was. */
export async function openDatabase(name: string): Promise<Database> {
  try {
    const database = await openDB<Schema>(name, FORMAT_VERSION, {
      upgrade(database, version, _current, transaction) {
        // The promise of `openDB` rejects with the same error, and that one is reported.
        transaction.done.catch(() => {});
        if (version < 2) database.createObjectStore('files');
        if (version === 0) createStores(database);
        else migrate(transaction, version).catch(() => transaction.error ?? transaction.abort());
      },
      blocked: () => closedBy('history-held'),
      // Lets a newer version of the app, in another tab, upgrade the database.
      blocking() {
        database.close();
        closedBy('history-too-new');
      },
    });
    storageStatus.setState({ open: true, failed: false, obstacle: undefined });
    return database;
  } catch (error) {
    if ((error as Error).name === 'VersionError') closedBy('history-too-new');
    else storageStatus.setState({ obstacle: undefined });
    throw error;
  }
}

function closedBy(code: Parameters<typeof storageError>[0]) {
  storageStatus.setState({ open: false, obstacle: storageError(code).problem });
}

function createStores(database: Database) {
  const conversations = database.createObjectStore('conversations', { keyPath: 'id' });
  conversations.createIndex('order', ['pinned', 'activeAt']);
  const messages = database.createObjectStore('messages', { keyPath: 'id' });
  messages.createIndex('conversation', 'conversationId');
  database.createObjectStore('pieces', { keyPath: ['conversationId', 'key'] });
}

async function migrate(transaction: Upgrade, version: number) {
  const messages = transaction.objectStore('messages');
  for await (const batch of inBatches((range, count) => messages.getAll(range, count))) {
    await Promise.all(
      batch.map(async (older) => {
        const message = migrateMessage(older, version);
        if (message !== older) await messages.put(message);
      }),
    );
  }
}

const BATCH = 200;

export async function* inBatches(
  read: (range: IDBKeyRange | null, count: number) => Promise<MessageRecord[]>,
) {
  let batch = await read(null, BATCH);
  for (let last = batch.at(-1); last; last = batch.at(-1)) {
    yield batch;
    batch = await read(IDBKeyRange.lowerBound(last.id, true), BATCH);
  }
}
