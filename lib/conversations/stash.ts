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

/** Moves what closed pages left behind into the database, unless that has moved on or deleted it. */
export async function recoverStashed() {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    const stashed = localStorage.getItem(key);
    if (stashed) await writeReply(JSON.parse(stashed));
    localStorage.removeItem(key);
  }
}
