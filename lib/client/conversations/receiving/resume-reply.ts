import type { LiveReply } from '@/lib/client/reply/live-reply';
import { followTurn } from '@/lib/client/reply/receive-turn';
import { chatStore } from '../state/chat-store';
import { attendAgain } from './attend';
import { withdrawFailureNote } from './failure-note';

/** Picks up a reply whose turn may have gone on without this page. */
export function resumeReply(reply: LiveReply): Promise<void> {
  withdrawFailureNote(reply);
  return attendAgain(reply, (signal) => followTurn(reply, signal));
}

/** For when the network is back. A reply that has been followed by another message is left alone. */
export function resumeLostReplies() {
  for (const thread of chatStore.getState().threads.values()) {
    const last = thread?.messages.at(-1);
    if (last?.role === 'assistant' && last.record.resume && !last.connection) {
      if (last.getReply().status === 'interrupted') void resumeReply(last);
    }
  }
}
