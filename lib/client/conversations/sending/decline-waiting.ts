import type { LiveReply } from '@/lib/client/reply/live-reply';
import { callsOf } from '@/lib/core/reply/reply';
import { saveReply } from '../receiving/keep-saving';

/** For when a person goes on without deciding, with a new question or another model's answer. */
export function declineWaiting(reply: LiveReply) {
  const { status } = reply.getReply();
  const waiting = callsOf(reply.getReply()).filter(({ state }) => state === 'approval');
  if (waiting.length === 0) return;
  reply.record.runs++;
  for (const { id } of waiting) reply.note({ type: 'tool-output-denied', toolCallId: id });
  if (status === 'waiting') reply.note({ type: 'finish' });
  void saveReply(reply, true);
}
