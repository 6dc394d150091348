import type { LiveReply } from '@/lib/client/reply/live-reply';
import { postTurn } from '@/lib/client/reply/receive-turn';
import { messageError } from '@/lib/core/errors/message';
import type { RowChoice } from '@/lib/core/protocol/batch';
import type { ChatRequest } from '@/lib/core/protocol/chat-request';
import { settleApprovals } from '../receiving/settle-approvals';
import { messagesUpTo } from '../state/branches';
import { getThread } from '../state/chat-store';
import { type SendContext, writeRequest } from './write-request';

interface Asking extends Pick<ChatRequest, 'run' | 'report' | 'answersOnly'> {
  /** The calls that have just been approved, each with its rows if it is a batch. */
  approved?: Map<string, RowChoice | undefined>;
}

/** Asks the server to start or continue `reply`. */
export async function requestReply(
  reply: LiveReply,
  context: SendContext,
  signal: AbortSignal,
  { approved, ...asked }: Asking = {},
) {
  const thread = getThread(reply.record.conversationId);
  if (!thread) return;
  if (!approved) {
    // Going on without deciding declines. If this fails, the server still tells the model the truth.
    const earlier = messagesUpTo(thread.messages, reply.id);
    await settleApprovals(thread.conversation.id, (one) =>
      earlier.includes(one) ? 'passed-over' : undefined,
    ).catch(() => {});
  }
  const write = (resend?: string[]) => {
    const written = writeRequest(thread, reply, context, resend);
    const last = written.messages.at(-1);
    const parts = last?.role === 'assistant' ? last.parts : [];
    for (const part of parts) {
      if (!part.approval || !approved?.has(part.toolCallId ?? '')) continue;
      part.state = 'approval-responded';
      part.approval.choice = approved.get(part.toolCallId ?? '');
    }
    return { ...written, ...asked };
  };
  let missing = await lackedBy(postTurn(reply, { ...write(), canResend: true }, signal));
  // The second try may reach another instance, which lacks other things. The last then brings all that fits.
  for (const canResend of [true, false]) {
    if (!missing) return;
    const { resendData } = await import('@/lib/client/attachments/resend-data').catch((cause) => {
      throw messageError('connection-lost', { cause });
    });
    const { deployment } = context;
    const conversationId = thread.conversation.id;
    const resent = await resendData({
      conversationId,
      deployment,
      missing: canResend || deployment.takesParts ? missing : undefined,
      write,
      signal,
    });
    reply.record.unsent = resent.unsent.length > 0 ? resent.unsent : undefined;
    missing = await lackedBy(
      postTurn(reply, { ...resent.request, canResend }, signal, resent.bytes),
    );
  }
}

/** Resolves with the keys of the data that the server asks for, if it does. */
function lackedBy(turn: Promise<void>): Promise<string[] | undefined> {
  return turn.then(
    () => undefined,
    (error) =>
      error.code === 'data-needed' ? error.problem.detail.split(' ') : Promise.reject(error),
  );
}
