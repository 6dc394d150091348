import type { AskedAbout } from '@/lib/core/protocol/approvals';
import type { RowChoice } from '@/lib/core/protocol/batch';
import { CALL_FOR_EACH, MAX_CALLS_PER_STEP } from '@/lib/core/protocol/limits';
import type { ReadyCall } from '../runner/setup';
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
import { wasEdited } from './approval-records';

export interface Decision {
  approvalId: string;

  call: Pick<ReadyCall, 'id' | 'name' | 'input'>;
  /** Missing when it was denied. */
  ready?: ReadyCall;
  /** The rows of a batch that were ticked. */
  choice?: RowChoice;
}

/** What a request claims that a person decided. None of it is believed until it is applied. */
export interface Decisions {
  answered: Decision[];
  /** Other calls whose end the client doesn't know. Those that a new question left waiting are declined. */
  unsettled: AskedAbout[];
  othersWaiting: boolean;
}

export function readDecisions(
  messages: PostedMessage[],
  tools: Map<string, Tool>,
  user?: User,
): Decisions {
  const last = messages.at(-1);
  const parts = last?.role === 'assistant' ? last.parts : [];
  const answered = parts.filter(({ state }) => state === 'approval-responded');
  if (answered.length > MAX_CALLS_PER_STEP) {
    const detail = `It answers more than ${MAX_CALLS_PER_STEP} approvals.`;
    throw requestError('malformed-request', { detail });
  }
  const unsettled = messages.flatMap((message) =>
    (message.role === 'assistant' ? message.parts : []).flatMap((part): AskedAbout | [] => {
      const { approval, state = '', toolCallId = '' } = part;
      const isOpen = message === last ? state === 'input-available' : !state.startsWith('output-');
      if (!approval || !isOpen) return [];
      return {
        approvalId: approval.id,
        toolCallId,
        toolName: toolNameOf(part) ?? '',
        target: toolNameOf(part) === CALL_FOR_EACH ? Object(part.input).tool : undefined,
        decline: 'passed-over',
      };
    }),
  );
  return {
    answered: answered.map((part) => readDecision(part, tools, user)),
    unsettled: unsettled.slice(-100),
    othersWaiting: parts.some(({ state }) => state === 'approval-requested'),
  };
}

function readDecision(part: PostedPart, tools: Map<string, Tool>, user?: User): Decision {
  const call = { id: part.toolCallId ?? '', name: toolNameOf(part) ?? '', input: part.input ?? {} };
  const { id: approvalId = '', approved = false, choice } = part.approval ?? {};
  if (!approved) return { approvalId, call };

  // All refused before the approval is consumed, so that the person can approve again.
  const tool = tools.get(call.name);
  if (!tool) throw whyMissing(call.name, user);
  const edited = wasEdited(approvalId, call.input);
  if (call.name === CALL_FOR_EACH) {
    const target = String(Object(call.input).tool);
    if (!tools.has(target)) throw whyMissing(target, user);
    if (edited)
      throw approvalError('invalid-edit', {
        detail: 'Its rows were fixed when it asked. Approve or deny them as they are.',
      });
  }
  const issues = edited && describeFaults(tool.spec.schema, call.input);
  const checked = issues ? { ok: false as const, issues } : tool.check(call.input);
  if (!checked.ok) throw approvalError('invalid-edit', { detail: checked.issues.slice(0, 2000) });
  const tidied = edited ? tidyInput(tool, call.input) : call.input;
  if (!isDeepStrictEqual(tidied, call.input)) {
    throw approvalError('edit-tidied', { detail: JSON.stringify(tidied) });
  }
  return { approvalId, call, choice, ready: { ...call, tool, run: checked.run } };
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
