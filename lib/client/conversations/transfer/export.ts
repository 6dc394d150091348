import { download } from '@/lib/client/browser/download';
import { isReadable, writeBackupFile } from '@/lib/client/storage/backup-file';
import type { StoredConversation } from '@/lib/client/storage/records';
import { storage } from '@/lib/client/storage/storage';
import { tryStorage } from '@/lib/client/storage/try-storage';
import type { Locale } from '@/lib/core/i18n/locale';
import { byCreation } from '../state/branches';
import { chatStore, getThread } from '../state/chat-store';
import { toStored } from '../state/thread';
import { toMarkdown } from './to-markdown';

/** The open copy comes first: it is whole even when storage has failed. */
async function read(id: string): Promise<StoredConversation | undefined> {
  const thread = getThread(id);
  const found = thread ? toStored(thread) : await tryStorage(() => storage.readConversation(id));
  // One damaged message would make the whole file fail to import.
  return found && { ...found, messages: found.messages.filter(isReadable).sort(byCreation) };
}

function downloadJson(name: string, conversations: StoredConversation[]) {
  download(`${name}.json`, 'application/json', writeBackupFile(conversations));
}

export async function exportMarkdown(id: string, locale: Locale) {
  const found = await read(id);
  if (found) download(`${found.conversation.title}.md`, 'text/markdown', toMarkdown(found, locale));
}

export async function exportJson(id: string) {
  const found = await read(id);
  if (found) downloadJson(found.conversation.title, [found]);
}

export async function exportAll() {
  const stored = await tryStorage(() => storage.readAllConversations());
  const storedIds = stored?.map(({ id }) => id) ?? [];
  const conversations: StoredConversation[] = [];
  for (const id of new Set([...storedIds, ...chatStore.getState().threads.keys()])) {
    const found = await read(id);
    if (found) conversations.push(found);
  }
  downloadJson(`infly-chat-${new Date().toLocaleDateString('sv')}`, conversations);
}
