import type { LiveReply } from '@/lib/client/reply/live-reply';
import { postTurn } from '@/lib/client/reply/receive-turn';
import { AppError } from '@/lib/core/errors/app-error';
import { getThread } from '../state/chat-store';
import { type SendContext, writeRequest } from './write-request';

/** Asks the server to start or continue `reply`, with the decision just made on `decidedCallId`. */
export async function requestReply(
  reply: LiveReply,
  context: SendContext,
  signal: AbortSignal,
  decidedCallId?: string,
) {
  const thread = getThread(reply.record.conversationId);
  if (!thread) return;
  const send = (resend?: string[]) => {
    const { request, contextStart } = writeRequest(thread, reply, context, resend);
    const last = request.messages.at(-1);
    const parts = last?.role === 'assistant' ? last.parts : [];
    const decided = parts.find((part) => part.toolCallId === decidedCallId);
    if (decided?.approval) decided.state = 'approval-responded';
    if (contextStart) reply.note({ type: 'data-context', data: { firstMessageId: contextStart } });
    return postTurn(reply, request, signal);
  };
  try {
    await send();
  } catch (error) {
    if (!(error instanceof AppError) || error.code !== 'data-needed') throw error;
    await send(error.problem.detail?.split(' ') ?? []);
  }
}
