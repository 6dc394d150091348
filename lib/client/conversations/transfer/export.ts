import { download } from '@/lib/client/browser/download';
import { writeBackupFile } from '@/lib/client/storage/backup-file';
import { findFile } from '@/lib/client/storage/files';
import { type Backup, fileKeys, type StoredConversation } from '@/lib/client/storage/records';
import { storage } from '@/lib/client/storage/storage';
import { tryStorage } from '@/lib/client/storage/try-storage';
import { backupError } from '@/lib/core/errors/backup';
import type { Locale } from '@/lib/core/i18n/locale';
import { isReadable } from '@/lib/core/protocol/stored-records';
import { byCreation } from '../state/branches';
import { chatStore, getThread } from '../state/chat-store';
import { toStored } from '../state/thread';
import { toMarkdown } from './to-markdown';

/** The conversation `id`, or else all of them. */
export type ExportRequest = { format: 'json'; id?: string } | { format: 'markdown'; id: string };

/** The open copy comes first: it is whole even when storage has failed. */
async function read(id: string): Promise<StoredConversation | undefined> {
  const thread = getThread(id);
  const found = thread ? toStored(thread) : await storage.readConversation(id);
  return found && { ...found, messages: found.messages.toSorted(byCreation) };
}

async function withFiles(found: StoredConversation): Promise<Backup> {
  const keys = fileKeys(found.messages.filter(isReadable));
  const files = await Promise.all(keys.map((key) => findFile(found.conversation.id, key)));
  return { ...found, files: files.filter((file) => file !== undefined) };
}

async function* readAll() {
  const stored = await tryStorage(() => storage.readAllConversations());
  const open = [...chatStore.getState().threads.keys()].filter(getThread);
  if (!stored && open.length === 0) throw new Error('Storage is unavailable');
  for (const id of new Set([...(stored ?? []).map(({ id }) => id), ...open])) {
    const found = await read(id);
    if (found) yield withFiles(found);
  }
}

async function writeExport({ format, id }: ExportRequest, locale: Locale) {
  if (id === undefined) {
    const name = `infly-chat-${new Date().toLocaleDateString('sv')}.json`;
    return { name, ...(await writeBackupFile(readAll())) };
  }
  const found = await read(id);
  if (!found) throw new Error('The conversation is gone');
  const { title } = found.conversation;
  if (format === 'json')
    return { name: `${title}.json`, ...(await writeBackupFile([await withFiles(found)])) };
  const messages = found.messages.filter(isReadable);
  const file = new Blob([toMarkdown({ ...found, messages }, locale)]);
  return { name: `${title}.md`, file, damaged: found.messages.length - messages.length };
}

/** Downloads the file, and resolves with the number of damaged messages that it lacks. */
export async function exportFile(request: ExportRequest, locale: Locale): Promise<number> {
  const { name, file, damaged } = await writeExport(request, locale).catch((cause) => {
    throw backupError('export-failed', { cause });
  });
  // A browser that has no room for a file says so only when it is read, and drops its download.
  await file
    .slice(-1)
    .arrayBuffer()
    .catch((cause) => {
      throw backupError('export-too-large', { cause });
    });
  download(name, request.format === 'json' ? 'application/json' : 'text/markdown', file);
  return damaged;
}
