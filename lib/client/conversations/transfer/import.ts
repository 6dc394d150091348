import { isReadable, readBackupFile } from '@/lib/client/storage/backup-file';
import { database, STORES } from '@/lib/client/storage/database';
import {
  type Conversation,
  isAhead,
  isConversation,
  type MessageRecord,
  type StoredConversation,
} from '@/lib/client/storage/records';
import { backupError } from '@/lib/core/errors/backup';
import { loadList, loadThread } from '../history/load-thread';
import { chatStore } from '../state/chat-store';
import { tellOtherTabs } from '../state/other-tabs';

export type ImportCounts = Record<'added' | 'updated' | 'unchanged', number>;

/** Merges a file into the history in one transaction: all of it, or on any error none. */
export async function importFile(file: Blob): Promise<ImportCounts> {
  const entries = await readBackupFile(file);
  const counts = await store(entries).catch((cause) => {
    throw backupError('import-not-stored', { cause });
  });
  await Promise.all([loadList(), ...[...chatStore.getState().threads.keys()].map(loadThread)]);
  tellOtherTabs('changed', entries[0]?.conversation.id ?? '');
  return counts;
}

async function store(entries: StoredConversation[]): Promise<ImportCounts> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const conversations = transaction.objectStore('conversations');
  const messages = transaction.objectStore('messages');
  const counts = { added: 0, updated: 0, unchanged: 0 };

  const merge = async (entry: StoredConversation) => {
    const [stored, ...storedMessages] = await Promise.all([
      conversations.get(entry.conversation.id),
      ...entry.messages.map(({ id }) => messages.get(id)),
    ]);
    const known = stored && isConversation(stored) ? stored : undefined;
    const news = entry.messages.filter((message, index) => isNews(message, storedMessages[index]));
    await Promise.all([
      conversations.put(known ? newest(known, entry.conversation) : entry.conversation),
      ...news.map((message) => messages.put(message)),
    ]);
    if (!known) return 'added';
    return news.length > 0 || entry.conversation.editedAt > known.editedAt
      ? 'updated'
      : 'unchanged';
  };

  const mergeAll = async () => {
    for (const entry of entries) counts[await merge(entry)]++;
  };
  await Promise.all([mergeAll(), transaction.done]);
  return counts;
}

function isNews(imported: MessageRecord, stored?: MessageRecord): boolean {
  if (!stored || !isReadable(stored)) return true;
  return (
    imported.role === 'assistant' &&
    stored.role === 'assistant' &&
    imported.conversationId === stored.conversationId &&
    isAhead(imported, stored)
  );
}

function newest(stored: Conversation, imported: Conversation): Conversation {
  const { activeAt, branchId } = imported.activeAt > stored.activeAt ? imported : stored;
  return { ...(imported.editedAt > stored.editedAt ? imported : stored), activeAt, branchId };
}
