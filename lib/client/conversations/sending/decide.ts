import type { LiveReply } from '@/lib/client/reply/live-reply';
import { AppError } from '@/lib/core/errors/app-error';
import { approvalError } from '@/lib/core/errors/approval';
import { parseJson } from '@/lib/core/json/parse-json';
import { type CallPart, callsOf } from '@/lib/core/reply/reply';
import { attendAgain } from '../receiving/attend';
import { settleApprovals } from '../receiving/settle-approvals';
import { stopReplies } from '../receiving/stop-replies';
import { getThread } from '../state/chat-store';
import { columnsOf } from '../state/comparisons';
import { earlierRuns } from './earlier-runs';
import { requestReply } from './request-reply';
import { continueReply } from './send';
import type { SendContext } from './write-request';

/** After these, nobody knows whether the request arrived. Any other refusal means that it ran nothing. */
const UNHEARD = ['connection-lost', 'server-refused'];

const reasonOf = (error: AppError) =>
  (UNHEARD.includes(error.code) ? approvalError('approval-unheard') : error).problem;

function canDecide(reply: LiveReply, callId: string): boolean {
  const now = reply.getReply();
  const waits = callsOf(now).some(({ id, state }) => id === callId && state === 'approval');
  return waits && now.status !== 'streaming';
}

/** Models that are compared propose the same action, and one approval must settle it for all. */
async function declineRivals({ id, record: { conversationId } }: LiveReply) {
  const thread = getThread(conversationId);
  if (!thread) return;
  const ran = earlierRuns(thread, id).length;
  const rivals = columnsOf(thread.messages, id).filter((other) => other !== id);
  if (rivals.length > 0) stopReplies(conversationId, [id]);
  await settleApprovals(conversationId, (reply) =>
    rivals.includes(reply.id) ? 'passed-over' : undefined,
  );
  if (earlierRuns(thread, id).length > ran) throw approvalError('ran-elsewhere');
}

export function approve(reply: LiveReply, call: CallPart, input: unknown, context: SendContext) {
  const { id: toolCallId, name: toolName, approvalId = '' } = call;
  if (!canDecide(reply, toolCallId)) return;
  const lastTurn = () => reply.record.events.findLast(({ type }) => type === 'data-turn');
  const turnBefore = lastTurn();
  // Stored as running before the request leaves, so that no reload can offer Approve again.
  reply.note({ type: 'start' }, { type: 'tool-input-available', toolCallId, toolName, input });
  void attendAgain(reply, (signal) =>
    declineRivals(reply)
      .then(() => requestReply(reply, context, signal, toolCallId))
      .catch((error) => {
        if (!(error instanceof AppError) || lastTurn() !== turnBefore) throw error;
        // The form can always come back, as the server runs an approval at most once.
        let problem = reasonOf(error);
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

/** The card says that it did not run only once the server has said so. */
export async function deny(reply: LiveReply, { id: toolCallId }: CallPart, context: SendContext) {
  if (!canDecide(reply, toolCallId)) return;
  try {
    await settleApprovals(reply.record.conversationId, (_, { id }) =>
      id === toolCallId ? 'denied' : undefined,
    );
  } catch (error) {
    if (canDecide(reply, toolCallId))
      reply.note({
        type: 'data-problem',
        data: { toolCallId, problem: reasonOf(error as AppError) },
      });
    return;
  }
  const now = reply.getReply();
  const isDenied = callsOf(now).some(({ id, state }) => id === toolCallId && state === 'denied');
  if (isDenied && now.status === 'interrupted') await continueReply(reply, context);
}
