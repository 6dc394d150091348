import { UNSIGNED_NAME } from '@/lib/client/account/account';
import { tellEveryTab } from '@/lib/client/conversations/state/other-tabs';
import { indexedDbStorage } from '@/lib/client/storage/indexed-db-storage';
import { fileKeys, isMessage } from '@/lib/client/storage/records';
import { storage } from '@/lib/client/storage/storage';

/** What this browser kept before anyone signed in. It may be anyone's. */
const earlier = indexedDbStorage(UNSIGNED_NAME);

export async function countEarlierHistory(): Promise<number> {
  // Reading a database would create it.
  const exists = (await indexedDB.databases()).some(({ name }) => name === UNSIGNED_NAME);
  return exists ? (await earlier.readAllConversations()).length : 0;
}

/** Moves it into the person's history, so that whoever signs in next isn't offered it too. */
export async function bringInEarlierHistory() {
  try {
    for (const { id } of await earlier.readAllConversations()) await move(id);
  } finally {
    tellEveryTab({ type: 'imported' });
  }
}

async function move(id: string) {
  const stored = await earlier.readConversation(id);
  if (!stored) return;
  const keys = fileKeys(stored.messages.filter(isMessage));
  const found = await Promise.all(keys.map((key) => earlier.readFile(id, key)));
  const files = found.filter((file) => file !== undefined);
  await storage.importConversations([{ ...stored, files }]);
  const erased = await earlier.eraseConversation(id);
  await storage.writePieces(id, erased?.pieces ?? {});
}
