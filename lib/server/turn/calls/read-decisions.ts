import 'server-only';
import { toolNameOf } from '@/lib/core/context/read-history';
import { approvalError } from '@/lib/core/errors/approval';
import { requestError } from '@/lib/core/errors/request';
import type { PostedMessage, PostedPart } from '@/lib/core/protocol/chat-request';
import type { Tool } from '@/lib/tools/tool';
import type { Decision, Decisions } from '../running/turn-plan';
import { MAX_CALLS_PER_STEP } from './settle-calls';

export function readDecisions(messages: PostedMessage[], tools: Map<string, Tool>): Decisions {
  const [last, previous] = [messages.at(-1), messages.at(-2)];
  const parts = last?.role === 'assistant' ? last.parts : [];
  const answered = parts.filter(({ state }) => state === 'approval-responded');
  if (answered.length > MAX_CALLS_PER_STEP) {
    const detail = `It answers more than ${MAX_CALLS_PER_STEP} approvals.`;
    throw requestError('malformed-request', { detail });
  }
  const left = last?.role === 'user' && previous?.role === 'assistant' ? previous.parts : [];
  return {
    answered: answered.map((part) => readDecision(part, tools)),
    passedOver: left.flatMap(({ approval }) => approval?.id ?? []).slice(-MAX_CALLS_PER_STEP),
    othersWaiting: parts.some(({ state }) => state === 'approval-requested'),
  };
}

function readDecision(part: PostedPart, tools: Map<string, Tool>): Decision {
  const call = { id: part.toolCallId ?? '', name: toolNameOf(part) ?? '', input: part.input ?? {} };
  const { id: approvalId = '', approved = false } = part.approval ?? {};
  const tool = tools.get(call.name);
  if (!approved || !tool?.approval) return { approvalId, approved, call };

  // Refused before the approval is consumed, so that the person can correct the form.
  const checked = tool.check(call.input);
  if (!checked.ok) throw approvalError('invalid-edit', { detail: checked.issues.slice(0, 2000) });
  return { approvalId, approved, call, ready: { ...call, tool, run: checked.run } };
}
