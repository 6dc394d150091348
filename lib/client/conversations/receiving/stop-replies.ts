import type { LiveReply } from '@/lib/client/reply/live-reply';
import { STOP, stopOnServer } from '@/lib/client/reply/receive-turn';
import { getThread } from '../state/chat-store';
import { tellOtherTabs } from '../state/other-tabs';

function repliesOf(conversationId: string): LiveReply[] {
  return getThread(conversationId)?.messages.filter((one) => one.role === 'assistant') ?? [];
}

function endTurn({ record }: LiveReply) {
  if (record.resume) stopOnServer(record.resume.turnId);
  record.resume = undefined;
}

/** Only the tab that receives a reply notes its end. The others hold copies that lag behind. */
export function stopOwnReplies(conversationId: string) {
  for (const reply of repliesOf(conversationId)) {
    if (!reply.connection || reply.getReply().status !== 'streaming') continue;
    endTurn(reply);
    reply.connection.abort(STOP);
    reply.note({ type: 'abort' });
  }
}

export function stopReplies(conversationId: string) {
  stopOwnReplies(conversationId);
  tellOtherTabs('stop', conversationId);
}

/** Ends the turns that lost their connection, and would otherwise run on for their grace period. */
export function stopLostTurns(conversationId: string) {
  for (const reply of repliesOf(conversationId)) {
    if (reply.getReply().status !== 'streaming') endTurn(reply);
  }
}
