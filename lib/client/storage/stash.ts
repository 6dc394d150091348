import { writeReply } from './database';
import type { ReplyRecord } from './records';

const PREFIX = 'infly-chat:unsaved:';

/** A closing page's IndexedDB writes may be dropped. This write is done before the call returns. */
export function stashReply(record: ReplyRecord) {
  try {
    localStorage.setItem(PREFIX + record.id, JSON.stringify(record));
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
    const stashed: ReplyRecord[] = Object.entries(localStorage)
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([, json]) => JSON.parse(json));
    for (const record of stashed) {
      await writeReply(record);
      localStorage.removeItem(PREFIX + record.id);
    }
    return stashed;
  } catch {
    return [];
  }
}
