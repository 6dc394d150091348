import type { LiveReply } from '@/lib/client/reply/live-reply';
import { STOP, stopOnServer } from '@/lib/client/reply/receive-turn';
import type { ReplyRecord } from '@/lib/client/storage/records';
import { getThread } from '../state/chat-store';
import { columnsOf } from '../state/comparisons';
import { tellOtherTabs } from '../state/other-tabs';

function repliesOf(conversationId: string, spared?: string[]): LiveReply[] {
  const replies = getThread(conversationId)?.messages.filter((one) => one.role === 'assistant');
  return replies?.filter(({ id }) => !spared?.includes(id)) ?? [];
}

const isStreaming = (reply: LiveReply) => reply.getReply().status === 'streaming';

export function endTurn(record: ReplyRecord) {
  if (record.resume) stopOnServer(record.resume.turnId);
  record.resume = undefined;
}

/** Only the tab that receives a reply notes its end. The others hold copies that lag behind. */
export function stopOwnReplies(conversationId: string, spared?: string[], overtakenAt?: number) {
  for (const reply of repliesOf(conversationId, spared)) {
    if (!reply.connection || !isStreaming(reply)) continue;
    // Two tabs that send together each hear of the other, and the later one goes on.
    if (overtakenAt && reply.askedAt > overtakenAt) continue;
    endTurn(reply.record);
    reply.connection.abort(STOP);
    reply.note({ type: 'abort', ...(overtakenAt && { reason: 'interrupted' }) });
  }
}

export function stopReplies(conversationId: string, spared?: string[], overtakenAt?: number) {
  stopKnownReplies(conversationId, spared);
  tellOtherTabs({ type: 'stop', conversationId, spared, overtakenAt });
}

function stopKnownReplies(conversationId: string, spared?: string[]) {
  stopOwnReplies(conversationId, spared);
  // Their tab may be frozen or gone. Whichever takes them up next hears the end from the server.
  for (const { record } of repliesOf(conversationId, spared).filter(isStreaming)) {
    if (record.resume) stopOnServer(record.resume.turnId);
  }
}

/** Also ends the turns that lost their connection, which would run on for their grace period. */
export function stopAllTurns(conversationId: string, spared?: string[], overtakenAt?: number) {
  stopReplies(conversationId, spared, overtakenAt);
  for (const reply of repliesOf(conversationId, spared)) {
    if (!isStreaming(reply)) endTurn(reply.record);
  }
}

const turnStart = ({ createdAt, record }: LiveReply) =>
  createdAt + (record.events.findLast(({ type }) => type === 'start')?.at ?? 0);

/** A tab that was reloading when another started a turn never heard that its own should stop. */
export function stopOvertakenTurns(conversationId: string) {
  const [latest] = repliesOf(conversationId)
    .filter(isStreaming)
    .sort((a, b) => turnStart(b) - turnStart(a) || (a.id < b.id ? -1 : 1));
  if (!latest) return;
  const spared = columnsOf(getThread(conversationId)?.messages, latest.id);
  stopKnownReplies(conversationId, spared);
}
