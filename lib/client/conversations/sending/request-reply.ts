import type { LiveReply } from '@/lib/client/reply/live-reply';
import { postTurn } from '@/lib/client/reply/receive-turn';
import { AppError } from '@/lib/core/errors/app-error';
import { messageError } from '@/lib/core/errors/message';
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
  const write = (resend?: string[]) => {
    const written = writeRequest(thread, reply, context, resend);
    const last = written.request.messages.at(-1);
    const parts = last?.role === 'assistant' ? last.parts : [];
    const decided = parts.find((part) => part.toolCallId === decidedCallId);
    if (decided?.approval) decided.state = 'approval-responded';
    return written;
  };
  const { request, contextStart } = write();
  if (contextStart) reply.note({ type: 'data-context', data: { firstMessageId: contextStart } });
  try {
    await postTurn(reply, request, signal);
  } catch (error) {
    if (!(error instanceof AppError) || error.code !== 'data-needed') throw error;
    const { resendData } = await import('@/lib/client/attachments/resend-data').catch((cause) => {
      throw messageError('connection-lost', { cause });
    });
    const { request, unsent } = await resendData({
      conversationId: thread.conversation.id,
      missing: error.problem.detail?.split(' ') ?? [],
      maxBytes: context.deployment.maxRequestBytes,
      write: (resend) => write(resend).request,
    });
    if (unsent.length > 0) reply.record.unsent = unsent;
    await postTurn(reply, request, signal);
  }
}
