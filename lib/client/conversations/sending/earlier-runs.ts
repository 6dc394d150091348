import { capTokens } from '@/lib/core/context/estimate-tokens';
import { type CallPart, callsOf, isInDoubt } from '@/lib/core/reply/reply';
import { messagesUpTo } from '../state/branches';
import type { Message, Thread } from '../state/thread';

const MAX_TOLD = 8;

export const wasApproved = (call: CallPart) =>
  Boolean(call.approvalId) &&
  (call.times.ran !== undefined || isInDoubt(call) || Object.keys(call.rows ?? {}).length > 0);

/** Approved calls that ran, or may have, on branches that the reply `replyId` is not on. */
export function earlierRuns({ messages }: Thread, replyId: string): CallPart[] {
  const callsIn = (all: Message[]) =>
    all.flatMap((message) => (message.role === 'assistant' ? callsOf(message.getReply()) : []));
  // Versions that Retry made share their earlier calls.
  const own = new Set(callsIn(messagesUpTo(messages, replyId)).map(({ approvalId }) => approvalId));
  const runs = callsIn(messages).filter((call) => wasApproved(call) && !own.has(call.approvalId));
  return [...new Map(runs.map((call) => [call.approvalId, call])).values()];
}

/** For the model, which sees only one branch. */
export function describeEarlierRuns(runs: CallPart[]): string {
  const lines = runs.slice(-MAX_TOLD).map(({ name, input, summary }) => {
    const outcome = summary ?? 'interrupted, so it may or may not have run';
    return `- ${name}(${capTokens(JSON.stringify(input), 150)}): ${capTokens(outcome, 100)}`;
  });
  return [
    'These calls already ran in another version of this conversation, and were not undone. Do not repeat one unless the user asks for that.',
    ...lines,
  ].join('\n');
}
