import 'server-only';
import type { PastCall } from '@/lib/core/context/history';
import { resultText } from '@/lib/core/context/read-history';
import { AppError, describeProblem } from '@/lib/core/errors/app-error';
import { turnError } from '@/lib/core/errors/turn';
import { toAppError } from '@/lib/server/http/to-app-error';
import type { FinishedCall } from '@/lib/server/models/call-model';
import { tidyInput } from '@/lib/tools/define-tool';
import { offerTools } from '../offer/offer-tools';
import type { Turn } from '../running/turn';
import type { ReadyCall, TurnPlan } from '../running/turn-plan';
import { newApprovalId, storeApproval } from './pending-approvals';
import { failCall, runTool } from './run-tool';
import { findUnknownAddress } from './unknown-address';

export const MAX_CALLS_PER_STEP = 20;

const UNKNOWN_ADDRESS = {
  en: 'The model wrote this address itself, after reading a result or a file. An address can carry your data to whoever owns it, so check it first.',
  zh: '这个地址是模型在读过工具结果或文件之后自己写的。地址可能把你的数据带给它的所有者，请先核对。',
};

/**
 * Runs a response's valid calls side by side. The others fail, for the model to correct. A call
 * that waits for a person has no result yet.
 */
export function settleCalls(turn: Turn, plan: TurnPlan, calls: FinishedCall[]) {
  return Promise.all(
    calls.map(async (call, index): Promise<PastCall | undefined> => {
      const outcome = await settle(turn, plan, call, index);
      return outcome && { ...outcome, providerMetadata: call.providerMetadata };
    }),
  );
}

function settle(turn: Turn, plan: TurnPlan, call: FinishedCall, index: number) {
  const checked =
    index < MAX_CALLS_PER_STEP
      ? checkCall(plan, call)
      : turnError('too-many-calls', { values: { limit: MAX_CALLS_PER_STEP } });
  if (checked instanceof AppError) return refuse(turn, call, checked);

  const isSealed = (name: string) => plan.tools.get(name)?.sealed === true;
  const address = isSealed(call.name)
    ? undefined
    : findUnknownAddress(checked.input, plan.history, plan.instructions, isSealed);
  const asks = address || checked.tool.approval;
  // A person approves the arguments as the tool will read them.
  const input = asks ? tidyInput(checked.tool, checked.input) : checked.input;

  const { id: toolCallId, name: toolName, providerMetadata } = call;
  const announce = () =>
    turn.emit({ type: 'tool-input-available', toolCallId, toolName, input, providerMetadata });
  if (asks) return askApproval(turn, plan, { ...checked, input }, announce, address);
  announce();
  return runTool(turn, plan, checked);
}

/** The call then waits for a later request, and has no result unless it couldn't be asked about. */
async function askApproval(
  turn: Turn,
  plan: TurnPlan,
  call: ReadyCall,
  announce: () => void,
  address?: string,
) {
  const approvalId = newApprovalId(call.input);
  try {
    const proposal = { tool: call.name, proposed: call.input, model: plan.model.id };
    await storeApproval(turn.owner, approvalId, proposal).catch((error) => {
      if (call.tool.approval !== 'confirm-only') throw error;
    });
    // Sent together, or the card would say for a moment that the tool is running.
    announce();
    if (address)
      turn.emitData('caution', { toolCallId: call.id, message: UNKNOWN_ADDRESS, detail: address });
    turn.emit({ type: 'tool-approval-request', toolCallId: call.id, approvalId });
  } catch (error) {
    announce();
    return failCall(turn, call, toAppError(error));
  }
}

function inputOf(call: FinishedCall) {
  return 'input' in call ? call.input : undefined;
}

function checkCall(plan: TurnPlan, call: FinishedCall): ReadyCall | AppError {
  const tool = plan.tools.get(call.name);
  if (!tool) {
    const names = offerTools(plan).map((offered) => offered.tool.name);
    return turnError('unknown-tool', { values: { tools: names.join(', ') || '–' } });
  }
  const input = inputOf(call);
  if (!input) return turnError('malformed-arguments');
  const checked = tool.check(input);
  if (!checked.ok) return turnError('invalid-arguments', { detail: checked.issues.slice(0, 2000) });
  return { id: call.id, name: call.name, input: checked.input ?? input, tool, run: checked.run };
}

function refuse(turn: Turn, call: FinishedCall, { problem }: AppError): PastCall {
  const { id, name } = call;
  const input = inputOf(call);
  const written = 'malformed' in call ? ` They were: ${call.malformed.slice(0, 500)}` : '';
  const errorText = describeProblem(problem) + written;
  turn.emitData('problem', { toolCallId: id, problem });
  turn.emit({
    type: 'tool-input-error',
    toolCallId: id,
    toolName: name,
    input: input ?? null,
    providerMetadata: call.providerMetadata,
    errorText,
  });
  return { id, name, input: input ?? {}, result: resultText(errorText), failed: true };
}
