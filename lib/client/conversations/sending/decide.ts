import type { LiveReply } from '@/lib/client/reply/live-reply';
import { AppError } from '@/lib/core/errors/app-error';
import { approvalError } from '@/lib/core/errors/approval';
import { parseJson } from '@/lib/core/json/parse-json';
import type { RowChoice } from '@/lib/core/protocol/batch';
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

/** A call with the values that its form shows. */
export interface Approved {
  call: CallPart;
  input: unknown;
  choice?: RowChoice;
}

export function approve(reply: LiveReply, all: Approved[], context: SendContext) {
  if (!all.every(({ call }) => canDecide(reply, call.id))) return;
  const lastTurn = () => reply.record.events.findLast(({ type }) => type === 'data-turn');
  const turnBefore = lastTurn();
  const noteInput = ({ id: toolCallId, name: toolName }: CallPart, input: unknown) =>
    reply.note({ type: 'tool-input-available', toolCallId, toolName, input });
  // Stored as running before the request leaves, so that no reload can offer Approve again.
  reply.note({ type: 'start' });
  for (const { call, input } of all) noteInput(call, input);
  const approved = new Map(all.map(({ call, choice }) => [call.id, choice]));
  void attendAgain(reply, (signal) =>
    declineRivals(reply)
      .then(() => requestReply(reply, context, signal, { approved }))
      .catch((error) => {
        if (!(error instanceof AppError) || lastTurn() !== turnBefore) throw error;
        // The form can always come back, as the server runs an approval at most once.
        const reason = reasonOf(error);
        const isTidied = reason.code === 'edit-tidied' && all.length === 1;
        const problem = isTidied ? { ...reason, detail: undefined } : reason;
        for (const { call, input } of all) {
          if (isTidied) noteInput(call, parseJson(reason.detail ?? '') ?? input);
          reply.note(
            {
              type: 'tool-approval-request',
              toolCallId: call.id,
              approvalId: call.approvalId ?? '',
            },
            { type: 'data-problem', data: { toolCallId: call.id, problem } },
          );
        }
        reply.note({ type: 'finish' });
      }),
  );
}

/** The card says that it did not run only once the server has said so. */
export async function deny(reply: LiveReply, calls: CallPart[], context: SendContext) {
  const ids = calls.map(({ id }) => id).filter((id) => canDecide(reply, id));
  if (ids.length === 0) return;
  try {
    await settleApprovals(reply.record.conversationId, (_, { id }) =>
      ids.includes(id) ? 'denied' : undefined,
    );
  } catch (error) {
    for (const toolCallId of ids.filter((id) => canDecide(reply, id))) {
      reply.note({
        type: 'data-problem',
        data: { toolCallId, problem: reasonOf(error as AppError) },
      });
    }
    return;
  }
  const now = reply.getReply();
  // A batch that has tried a row ends with that row's outcome.
  const isDenied = callsOf(now).some(
    ({ id, state, batch }) =>
      ids.includes(id) && (state === 'denied' || (batch && state === 'done')),
  );
  if (isDenied && now.status === 'interrupted') await continueReply(reply, context);
}
