import type { StoredFile } from '@/lib/client/storage/records';
import { storage } from '@/lib/client/storage/storage';
import { tryStorage } from '@/lib/client/storage/try-storage';

/** What storage has not taken, by key. The chat goes on with these until the tab closes. */
const unsaved = new Map<string, StoredFile>();

export async function keepFiles(conversationId: string, files: StoredFile[]) {
  for (const file of files) unsaved.set(file.key, file);
  await tryStorage(async () => {
    await storage.writeFiles(conversationId, files);
    for (const { key } of files) unsaved.delete(key);
  });
}

export async function findFile(conversationId: string, key: string) {
  return unsaved.get(key) ?? (await tryStorage(() => storage.readFile(conversationId, key)));
}

export async function dropFile(conversationId: string, key: string) {
  await tryStorage(() => storage.eraseFile(conversationId, key));
}
