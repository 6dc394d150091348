/** What one tab tells the others. */
export interface TabNews {
  type: 'changed' | 'reply-grew' | 'deleted' | 'stop';
  conversationId: string;
}

let channel: BroadcastChannel | undefined;
let hear: ((news: TabNews) => void) | undefined;

export function listenToOtherTabs(onNews: (news: TabNews) => void) {
  hear = onNews;
  channel = new BroadcastChannel('infly-chat');
  channel.onmessage = ({ data }) => onNews(data);
}

export function tellOtherTabs(type: TabNews['type'], conversationId: string) {
  channel?.postMessage({ type, conversationId });
}

/** For another tab's news that this one learnt from the database. */
export function tellThisTab(type: TabNews['type'], conversationId: string) {
  hear?.({ type, conversationId });
}

/** An id may begin with a hyphen, which a lock's name must not. */
const lockName = (replyId: string) => `reply:${replyId}`;

/**
 * A tab holds a reply's lock while it receives it, and the browser frees the lock if the tab dies.
 * Pages served over plain HTTP have no locks.
 */
export function holdingReply(replyId: string, work: () => Promise<void>): Promise<void> {
  const done = work();
  void navigator.locks?.request(lockName(replyId), () => done);
  return done;
}

export async function isHeld(replyId: string): Promise<boolean> {
  const locks = await navigator.locks?.query();
  return locks?.held?.some(({ name }) => name === lockName(replyId)) ?? false;
}

export async function whenReleased(replyId: string): Promise<void> {
  await navigator.locks.request(lockName(replyId), () => {});
}
