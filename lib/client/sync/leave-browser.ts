import { ownName } from '@/lib/client/account/account';
import { takeDrafts } from '@/lib/client/storage/drafts';
import { indexedDbStorage } from '@/lib/client/storage/indexed-db-storage';
import { isReadable } from '@/lib/core/protocol/stored-records';
import { beyond, seenIn } from './compare';
import { thisDevice } from './start-sync';
import { markDifferences, syncHistory } from './sync-history';

const device = thisDevice(indexedDbStorage());

const alone = <T>(work: () => Promise<T>) =>
  navigator.locks?.request(`${ownName()}:sync`, work) ?? work();

/** Syncs once more, and resolves with how many conversations the server still lacks. */
export async function syncBeforeLeaving(): Promise<number> {
  await alone(() => markDifferences(device).then(() => syncHistory(device))).catch(() => {});
  const marks = await device.ledger.readMarks();
  const stored = await Promise.all(marks.map(({ id }) => device.local.readConversation(id)));
  return stored.filter(Boolean).length;
}

/** Erases what the server has, so that the browser's next user can't read it. It comes back at sign-in. */
export function eraseSynced(): Promise<void> {
  const { local, ledger } = device;
  return alone(async () => {
    for (const { id, conversation, messages } of await ledger.readHeads()) {
      if (!conversation || (await ledger.readMark(id))) continue;
      const stored = await local.readConversation(id);
      if (!stored?.messages.every(isReadable)) continue;
      if (beyond(seenIn(stored.messages), messages).length > 0) continue;
      await local.eraseConversation(id);
      takeDrafts(id);
    }
  });
}
