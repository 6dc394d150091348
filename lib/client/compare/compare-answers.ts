import { editConversation, showBranch } from '@/lib/client/conversations/history/edit-conversation';
import { stopReplies } from '@/lib/client/conversations/receiving/stop-replies';
import { startReplies } from '@/lib/client/conversations/sending/send';
import type { SendContext } from '@/lib/client/conversations/sending/write-request';
import { getThread } from '@/lib/client/conversations/state/chat-store';
import { columnsOf, showComparison } from '@/lib/client/conversations/state/comparisons';
import type { Message, Thread } from '@/lib/client/conversations/state/thread';
import type { LiveReply } from '@/lib/client/reply/live-reply';

export const MAX_COLUMNS = 4;

/** A request that was refused never named its model, so the one that was asked for stands in. */
export function modelOf(reply: LiveReply): string | undefined {
  return reply.getReply().model ?? reply.record.model;
}

export function comparedReplies(messages: Message[] = [], replyId: string): LiveReply[] {
  const ids = columnsOf(messages, replyId);
  return messages.filter((one) => one.role === 'assistant').filter(({ id }) => ids.includes(id));
}

/** Has `models` answer the question of `reply` beside it, and beside its rivals if there is room. */
export function rerun(reply: LiveReply, models: string[], context: SendContext) {
  const thread = getThread(reply.record.conversationId);
  if (!thread) return;
  const earlier = columnsOf(thread.messages, reply.id);
  const beside = earlier.length + models.length <= MAX_COLUMNS ? earlier : [reply.id];
  startReplies(thread, reply.parentId, context, { models, beside });
  showComparison(thread.conversation.id, reply.id);
}

function stopOnly({ conversation, messages }: Thread, ids: string[]) {
  const spared = messages.flatMap(({ id }) => (ids.includes(id) ? [] : id));
  stopReplies(conversation.id, spared);
}

export function stopColumn({ id, record }: LiveReply) {
  const thread = getThread(record.conversationId);
  if (thread) stopOnly(thread, [id]);
}

/** Goes on from `reply`, and with its model unless the conversation has gone on from it before. */
export function pick(reply: LiveReply) {
  const { conversationId } = reply.record;
  const thread = getThread(conversationId);
  if (!thread) return;
  const { conversation, messages } = thread;
  const rivals = columnsOf(messages, reply.id).filter((id) => id !== reply.id);
  stopOnly(thread, rivals);
  const model = modelOf(reply);
  if (model && !messages.some(({ parentId }) => parentId === reply.id)) {
    void editConversation(conversation, { settings: { ...conversation.settings, model } });
  }
  showBranch(reply.id);
  showComparison(conversationId);
}
