import type { ReadyCall } from './setup';
import 'server-only';
import { isDeepStrictEqual } from 'node:util';
import { toolNameOf } from '@/lib/core/context/read-history';
import type { AppError } from '@/lib/core/errors/app-error';
import { approvalError } from '@/lib/core/errors/approval';
import { requestError } from '@/lib/core/errors/request';
import { sourceError } from '@/lib/core/errors/source';
import type { PostedMessage, PostedPart } from '@/lib/core/protocol/chat-request';
import type { User } from '@/lib/core/protocol/user';
import { describeFaults } from '@/lib/core/schema/validate';
import { sourcePrefix } from '@/lib/server/config/tools/tool-names';
import { runningSources } from '@/lib/server/sources/running-sources';
import { tidyInput } from '@/lib/tools/define-tool';
import type { Tool } from '@/lib/tools/tool';
import { wasEdited } from './pending-approvals';

export const MAX_CALLS_PER_STEP = 20;

export interface Decision {
  approvalId: string;
  approved: boolean;
  call: Pick<ReadyCall, 'id' | 'name' | 'input'>;
  /** Missing when it was denied. */
  ready?: ReadyCall;
}

/** What a request claims that a person decided. None of it is believed until it is applied. */
export interface Decisions {
  answered: Decision[];
  /** Approvals that were left behind by a new question. */
  passedOver: string[];
  othersWaiting: boolean;
}

export function readDecisions(
  messages: PostedMessage[],
  tools: Map<string, Tool>,
  user?: User,
): Decisions {
  const [last, previous] = [messages.at(-1), messages.at(-2)];
  const parts = last?.role === 'assistant' ? last.parts : [];
  const answered = parts.filter(({ state }) => state === 'approval-responded');
  if (answered.length > MAX_CALLS_PER_STEP) {
    const detail = `It answers more than ${MAX_CALLS_PER_STEP} approvals.`;
    throw requestError('malformed-request', { detail });
  }
  const left = last?.role === 'user' && previous?.role === 'assistant' ? previous.parts : [];
  return {
    answered: answered.map((part) => readDecision(part, tools, user)),
    passedOver: left.flatMap(({ approval }) => approval?.id ?? []).slice(-MAX_CALLS_PER_STEP),
    othersWaiting: parts.some(({ state }) => state === 'approval-requested'),
  };
}

function readDecision(part: PostedPart, tools: Map<string, Tool>, user?: User): Decision {
  const call = { id: part.toolCallId ?? '', name: toolNameOf(part) ?? '', input: part.input ?? {} };
  const { id: approvalId = '', approved = false } = part.approval ?? {};
  if (!approved) return { approvalId, approved, call };

  // All refused before the approval is consumed, so that the person can approve again.
  const tool = tools.get(call.name);
  if (!tool) throw whyMissing(call.name, user);
  const edited = wasEdited(approvalId, call.input);
  const issues = edited && describeFaults(tool.spec.schema, call.input);
  const checked = issues ? { ok: false as const, issues } : tool.check(call.input);
  if (!checked.ok) throw approvalError('invalid-edit', { detail: checked.issues.slice(0, 2000) });
  const tidied = edited ? tidyInput(tool, call.input) : call.input;
  if (!isDeepStrictEqual(tidied, call.input)) {
    throw approvalError('edit-tidied', { detail: JSON.stringify(tidied) });
  }
  return { approvalId, approved, call, ready: { ...call, tool, run: checked.run } };
}

function whyMissing(toolName: string, user?: User): AppError {
  const [source] = runningSources(user)
    .filter(({ config }) => toolName.startsWith(`${sourcePrefix(config.name)}_`))
    .toSorted((one, other) => other.config.name.length - one.config.name.length);
  if (!source || source.state.health === 'up') return approvalError('approval-tool-off');
  const { problem } = source.state.health === 'down' ? source.state : sourceError('source-silent');
  const { message, detail } = problem;
  const values = { source: source.config.name, causeEn: message.en, causeZh: message.zh };
  return approvalError('approval-source-down', { values, detail });
}
