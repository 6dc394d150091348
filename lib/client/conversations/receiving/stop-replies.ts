import type { LiveReply } from '@/lib/client/reply/live-reply';
import { STOP, stopOnServer } from '@/lib/client/reply/receive-turn';
import type { ReplyRecord } from '@/lib/client/storage/records';
import { getThread } from '../state/chat-store';
import { tellOtherTabs } from '../state/other-tabs';

function repliesOf(conversationId: string, exceptId?: string): LiveReply[] {
  const replies = getThread(conversationId)?.messages.filter((one) => one.role === 'assistant');
  return replies?.filter(({ id }) => id !== exceptId) ?? [];
}

const isStreaming = (reply: LiveReply) => reply.getReply().status === 'streaming';

export function endTurn(record: ReplyRecord) {
  if (record.resume) stopOnServer(record.resume.turnId);
  record.resume = undefined;
}

/** Only the tab that receives a reply notes its end. The others hold copies that lag behind. */
export function stopOwnReplies(conversationId: string, exceptId?: string) {
  for (const reply of repliesOf(conversationId, exceptId)) {
    if (!reply.connection || !isStreaming(reply)) continue;
    endTurn(reply.record);
    reply.connection.abort(STOP);
    reply.note({ type: 'abort' });
  }
}

export function stopReplies(conversationId: string, exceptId?: string) {
  stopKnownReplies(conversationId, exceptId);
  tellOtherTabs({ type: 'stop', conversationId, exceptId });
}

function stopKnownReplies(conversationId: string, exceptId?: string) {
  stopOwnReplies(conversationId, exceptId);
  // Their tab may be frozen or gone. Whichever takes them up next hears the end from the server.
  for (const { record } of repliesOf(conversationId, exceptId).filter(isStreaming)) {
    if (record.resume) stopOnServer(record.resume.turnId);
  }
}

/** Also ends the turns that lost their connection, which would run on for their grace period. */
export function stopAllTurns(conversationId: string, exceptId?: string) {
  stopReplies(conversationId, exceptId);
  for (const reply of repliesOf(conversationId, exceptId)) {
    if (!isStreaming(reply)) endTurn(reply.record);
  }
}

const turnStart = ({ createdAt, record }: LiveReply) =>
  createdAt + (record.events.findLast(({ type }) => type === 'start')?.at ?? 0);

/** A tab that was reloading when another started a turn never heard that its own should stop. */
export function stopOvertakenTurns(conversationId: string) {
  const [latest, overtaken] = repliesOf(conversationId)
    .filter(isStreaming)
    .sort((a, b) => turnStart(b) - turnStart(a) || (a.id < b.id ? -1 : 1));
  if (overtaken) stopKnownReplies(conversationId, latest?.id);
}
