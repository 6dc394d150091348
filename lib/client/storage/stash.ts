import { ownName } from '@/lib/client/account/account';
import type { Bookmark } from './history-storage';
import { FORMAT_VERSION, migrateMessage } from './migrate-message';
import type { ReplyRecord, StoredConversation } from './records';
import { storage } from './storage';

// A closing page's IndexedDB writes may be dropped. One to localStorage is done when it returns.

const REPLY = ':unsaved:';
const CHANGE = ':unsaved-change:';

/** A conversation with its new messages. */
export type Change = StoredConversation & { place?: Bookmark };

/** Returns a function that takes it out again, unless something newer has its key by then. */
function stash(name: string, value: object): () => void {
  const key = ownName() + name;
  try {
    const json = JSON.stringify({ ...value, version: FORMAT_VERSION });
    localStorage.setItem(key, json);
    return () => unstash(key, json);
  } catch {
    // With no room in localStorage, the reply opens as it was last saved.
    return () => {};
  }
}

function unstash(key: string, json: string) {
  if (localStorage.getItem(key) === json) localStorage.removeItem(key);
}

export function stashReply(record: ReplyRecord) {
  stash(REPLY + record.id, record);
}

/** Keeps a change until the returned function says that the database has it. */
export function stashChange(change: Change): () => void {
  return stash(`${CHANGE}${change.conversation.id}:${change.messages.at(-1)?.id ?? ''}`, change);
}

async function recover<Item>(
  prefix: string,
  write: (item: Item, version: number) => Promise<unknown>,
): Promise<Item[]> {
  const entries = Object.entries(localStorage).filter(([key]) =>
    key.startsWith(ownName() + prefix),
  );
  const results = await Promise.allSettled(
    entries.map(async ([key, json]) => {
      // Format 1 didn't name itself. What a newer version left is left for that version.
      const { version = 1, ...item } = JSON.parse(json);
      if (version > FORMAT_VERSION) return [];
      await write(item, version);
      unstash(key, json);
      return [item as Item];
    }),
  );
  return results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
}

/**
 * Moves what pages left behind into the database, unless that has moved on. Resolves with the
 * replies that were being received.
 */
export async function recoverStashed(): Promise<ReplyRecord[]> {
  try {
    const [, replies] = await Promise.all([
      recover<Change>(CHANGE, ({ conversation, messages, place }, version) => {
        const migrated = messages.map((message) => migrateMessage(message, version));
        return storage.writeConversation({ conversation, messages: migrated }, place);
      }),
      recover<ReplyRecord>(REPLY, (record, version) =>
        storage.writeReply(migrateMessage(record, version) as ReplyRecord),
      ),
    ]);
    return replies;
  } catch {
    return [];
  }
}
