import type { LiveReply } from '@/lib/client/reply/live-reply';
import { AppError } from '@/lib/core/errors/app-error';
import { parseJson } from '@/lib/core/json/parse-json';
import { type CallPart, callsOf } from '@/lib/core/reply/reply';
import { attendAgain } from '../receiving/attend';
import { stopReplies } from '../receiving/stop-replies';
import { getThread } from '../state/chat-store';
import { columnsOf } from '../state/comparisons';
import { declineWaiting } from './decline-waiting';
import { requestReply } from './request-reply';
import type { SendContext } from './write-request';

/** After these, nobody knows whether the request arrived. Any other refusal means that nothing ran. */
const OUTCOME_UNKNOWN = ['connection-lost', 'server-refused'];

function canDecide(reply: LiveReply, callId: string): boolean {
  const now = reply.getReply();
  const waits = callsOf(now).some(({ id, state }) => id === callId && state === 'approval');
  return waits && now.status !== 'streaming';
}

/** Models that are compared propose the same action, and one approval must settle it for all. */
function declineRivals({ id, record: { conversationId } }: LiveReply) {
  const messages = getThread(conversationId)?.messages ?? [];
  const rivals = columnsOf(messages, id).filter((other) => other !== id);
  if (rivals.length === 0) return;
  stopReplies(conversationId, [id]);
  for (const one of messages) {
    if (one.role === 'assistant' && rivals.includes(one.id)) declineWaiting(one);
  }
}

export function approve(reply: LiveReply, call: CallPart, input: unknown, context: SendContext) {
  const { id: toolCallId, name: toolName, approvalId = '' } = call;
  if (!canDecide(reply, toolCallId)) return;
  declineRivals(reply);
  const lastTurn = () => reply.record.events.findLast(({ type }) => type === 'data-turn');
  const [turnBefore, offline] = [lastTurn(), !navigator.onLine];
  // Stored as running before the request leaves, so that no reload can offer Approve again.
  reply.note({ type: 'start' }, { type: 'tool-input-available', toolCallId, toolName, input });
  void attendAgain(reply, (signal) =>
    requestReply(reply, context, signal, toolCallId).catch((error) => {
      if (!(error instanceof AppError) || lastTurn() !== turnBefore) throw error;
      if (OUTCOME_UNKNOWN.includes(error.code) && !offline) throw error;
      let { problem } = error;
      if (problem.code === 'edit-tidied') {
        const tidied = parseJson(problem.detail ?? '') ?? input;
        reply.note({ type: 'tool-input-available', toolCallId, toolName, input: tidied });
        problem = { ...problem, detail: undefined };
      }
      reply.note(
        { type: 'tool-approval-request', toolCallId, approvalId },
        { type: 'data-problem', data: { toolCallId, problem } },
        { type: 'finish' },
      );
    }),
  );
}

export function deny(reply: LiveReply, { id: toolCallId }: CallPart, context: SendContext) {
  if (!canDecide(reply, toolCallId)) return;
  reply.note({ type: 'start' }, { type: 'tool-output-denied', toolCallId });
  void attendAgain(reply, (signal) => requestReply(reply, context, signal, toolCallId));
}
