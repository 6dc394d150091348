import { ownName } from '@/lib/client/account/account';
import type { ReplyRecord } from '@/lib/client/storage/records';

/** What one tab tells the others. */
export type TabNews =
  | { type: 'changed' | 'reply-grew' | 'deleted'; conversationId: string }
  | { type: 'stop'; conversationId: string; spared?: string[]; overtakenAt?: number }
  | { type: 'imported' };

let channel: BroadcastChannel | undefined;
let hear: ((news: TabNews) => void) | undefined;

export function listenToOtherTabs(onNews: (news: TabNews) => void) {
  hear = onNews;
  channel = new BroadcastChannel(ownName());
  channel.onmessage = ({ data }) => onNews(data);
}

export function tellOtherTabs(news: TabNews) {
  channel?.postMessage(news);
}

/** For another tab's news that this one learnt from the database. */
export function tellThisTab(news: TabNews) {
  hear?.(news);
}

export function tellEveryTab(news: TabNews) {
  tellThisTab(news);
  tellOtherTabs(news);
}

const lockName = (replyId: string) => `${ownName()}:reply:${replyId}`;
const receivingLock = (conversationId: string) => `${ownName()}:receiving:${conversationId}`;

/**
 * A tab holds a reply's lock while it receives it, and the browser frees the lock if the tab dies.
 * Pages served over plain HTTP have no locks.
 */
export function holdingReply(
  { id, conversationId }: ReplyRecord,
  work: () => Promise<void>,
): Promise<void> {
  const done = work();
  void navigator.locks?.request(lockName(id), () => done);
  void navigator.locks?.request(receivingLock(conversationId), { mode: 'shared' }, () => done);
  return done;
}

async function isLocked(lock: string): Promise<boolean> {
  const locks = await navigator.locks?.query();
  return locks?.held?.some(({ name }) => name === lock) ?? false;
}

export const isHeld = (replyId: string) => isLocked(lockName(replyId));

export const isReceiving = (conversationId: string) => isLocked(receivingLock(conversationId));

export async function whenReleased(replyId: string): Promise<void> {
  await navigator.locks.request(lockName(replyId), () => {});
}

/** A frozen tab keeps its locks, and is waited for no longer than this. */
const PATIENCE_MS = 1000;

/** Resolves once every tab has saved the last that it received in a conversation. */
export async function whenAllSaved(conversationId: string): Promise<void> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  await navigator.locks
    ?.request(receivingLock(conversationId), { signal }, () => {})
    .catch(() => {});
}
