import type { LiveReply } from '@/lib/client/reply/live-reply';
import { stashReply } from '@/lib/client/storage/stash';
import { storage } from '@/lib/client/storage/storage';
import { tryStorage } from '@/lib/client/storage/try-storage';
import { tellOtherTabs } from '../state/other-tabs';

const MIN_PAUSE_MS = 250;

/** Stores the reply, or takes over another tab's copy if that is further on. True if it was ours. */
export async function saveReply(reply: LiveReply, claim = false): Promise<boolean> {
  const newer = await tryStorage(() => storage.writeReply(reply.record, claim));
  if (newer) {
    reply.connection?.abort();
    reply.replace(newer);
  } else {
    tellOtherTabs({ type: 'reply-grew', conversationId: reply.record.conversationId });
  }
  return !newer;
}

/** Stores a reply as it streams, until the returned function is called. */
export function keepSaving(reply: LiveReply): () => Promise<unknown> {
  const startedAt = performance.now();

  let timer: ReturnType<typeof setTimeout> | undefined;

  function save() {
    timer = undefined;
    void saveReply(reply);
  }

  const unsubscribe = reply.subscribe(() => {
    // Each save writes the whole reply, so saves thin out as it grows and the total stays linear.
    timer ??= setTimeout(save, Math.max(MIN_PAUSE_MS, (performance.now() - startedAt) / 10));
  });
  const onLeave = () => stashReply(reply.record);
  // A phone may discard a hidden page without another word.
  const onHide = () => document.hidden && saveReply(reply);
  addEventListener('pagehide', onLeave);
  addEventListener('visibilitychange', onHide);

  return async () => {
    unsubscribe();
    clearTimeout(timer);
    removeEventListener('visibilitychange', onHide);
    await saveReply(reply);
    removeEventListener('pagehide', onLeave);
  };
}
