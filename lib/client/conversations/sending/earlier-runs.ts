import { capTokens } from '@/lib/core/context/estimate-tokens';
import { type CallPart, callsOf } from '@/lib/core/reply/reply';
import { messagesUpTo } from '../state/branches';
import type { Thread } from '../state/thread';

const MAX_TOLD = 8;

export const wasApproved = ({ approvalId, times }: CallPart) =>
  Boolean(approvalId) && times.ran !== undefined;

/** Approved calls that ran, or may have, on branches that the reply `replyId` is not on. */
export function earlierRuns({ messages }: Thread, replyId: string): CallPart[] {
  const branch = new Set(messagesUpTo(messages, replyId));
  return messages
    .flatMap((message) =>
      message.role === 'assistant' && !branch.has(message) ? callsOf(message.getReply()) : [],
    )
    .filter(wasApproved);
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
