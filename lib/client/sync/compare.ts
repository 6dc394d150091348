import { withNewerEdits } from '@/lib/client/storage/edits';
import type { MessageRecord } from '@/lib/client/storage/records';
import { isFurther, isMessage, progressOf } from '@/lib/client/storage/records';
import type { Conversation } from '@/lib/core/protocol/stored-records';
import type { Seen } from './ledger';

export function seenIn(messages: MessageRecord[]): Seen {
  return messages.filter(isMessage).map((one) => ({ id: one.id, progress: progressOf(one) }));
}

/** Those of `ours` that `theirs` lack, or hold less of. */
export function beyond<One extends Seen[number]>(ours: One[], theirs: Seen): One[] {
  const known = new Map(theirs.map(({ id, progress }) => [id, progress]));
  return ours.filter(({ id, progress }) => {
    const their = known.get(id);
    return !their || isFurther(progress, their);
  });
}

/** Which branch is shown counts for nothing: that is each device's own affair. */
export function hasNews(ours: Conversation, theirs?: Conversation | null): boolean {
  return !theirs || ours.activeAt > theirs.activeAt || withNewerEdits(theirs, ours) !== theirs;
}
