import { FORMAT_VERSION, migrateMessage } from './migrate-message';
import type { ReplyRecord } from './records';
import { storage } from './storage';

const PREFIX = 'infly-chat:unsaved:';

/** A closing page's IndexedDB writes may be dropped. This write is done before the call returns. */
export function stashReply(record: ReplyRecord) {
  try {
    localStorage.setItem(
      PREFIX + record.id,
      JSON.stringify({ ...record, version: FORMAT_VERSION }),
    );
  } catch {
    // The reply then opens as it was last saved.
  }
}

/**
 * Moves what closed pages left behind into the database, unless that has moved on or deleted it.
 * Resolves with those replies.
 */
export async function recoverStashed(): Promise<ReplyRecord[]> {
  try {
    const stashed = Object.entries(localStorage)
      .filter(([key]) => key.startsWith(PREFIX))
      .flatMap(([, json]) => {
        // Format 1 didn't name itself. What a newer version left is left for that version.
        const { version = 1, ...record } = JSON.parse(json);
        return version > FORMAT_VERSION ? [] : (migrateMessage(record, version) as ReplyRecord);
      });
    for (const record of stashed) {
      await storage.writeReply(record);
      localStorage.removeItem(PREFIX + record.id);
    }
    return stashed;
  } catch {
    return [];
  }
}
