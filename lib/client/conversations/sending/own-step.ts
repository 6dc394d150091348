import { LiveReply } from '@/lib/client/reply/live-reply';
import type { OwnCall } from '@/lib/core/protocol/chat-request';
import { saveChange } from '../history/edit-conversation';
import { attend } from '../receiving/attend';
import { branchThrough } from '../state/branches';
import { getThread, setThread } from '../state/chat-store';
import { requestReply } from './request-reply';
import { childOf } from './send';
import type { SendContext } from './write-request';

/** Makes a call with no model. Its result joins the end of the thread as the person's own step. */
export async function runOwnStep(conversationId: string, run: OwnCall, context: SendContext) {
  const thread = getThread(conversationId);
  if (!thread) return;
  const { conversation, messages } = thread;
  const last = branchThrough(messages, conversation.branchId).at(-1)?.message;
  const events = [{ type: 'data-own' as const, data: {}, at: 0 }];
  const reply = new LiveReply({
    ...childOf(thread, last?.id ?? null),
    role: 'assistant',
    runs: 1,
    events,
  });
  setThread(conversationId, { ...thread, messages: [...messages, reply] });
  const place = { branchId: reply.id, activeAt: reply.createdAt };
  await attend(reply, async (signal) => {
    await saveChange({ conversation, messages: [reply.record], place });
    await requestReply(reply, context, signal, { run });
  });
  return reply.getReply();
}
