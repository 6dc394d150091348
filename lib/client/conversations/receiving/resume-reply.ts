import type { LiveReply } from '@/lib/client/reply/live-reply';
import { followTurn } from '@/lib/client/reply/receive-turn';
import { chatStore } from '../state/chat-store';
import { columnsOf } from '../state/comparisons';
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
    const messages = thread?.messages ?? [];
    const latest = columnsOf(messages, messages.at(-1)?.id ?? '');
    for (const reply of messages) {
      if (reply.role !== 'assistant' || !latest.includes(reply.id) || reply.connection) continue;
      if (reply.record.resume && reply.getReply().status === 'interrupted') void resumeReply(reply);
    }
  }
}
