import { CALL_FOR_EACH, MAX_CALLS_PER_STEP } from '@/lib/core/protocol/limits';
import { askApproval } from '@/lib/server/approvals/apply-decisions';
import type { Outlet } from '@/lib/server/runner/setup';
import type { ToolRunner } from '@/lib/server/runner/tool-runner';
import { checkCall } from '@/lib/server/runner/tool-runner';
import { withRowsPlanned } from './settle-batch';
import 'server-only';
import type { PastCall } from '@/lib/core/context/history';
import { resultText } from '@/lib/core/context/read-history';
import { type AppError, describeProblem } from '@/lib/core/errors/app-error';
import { turnError } from '@/lib/core/errors/turn';
import { toAppError } from '@/lib/server/http/to-app-error';
import type { FinishedCall } from '@/lib/server/models/call-model';
import type { ReadyCall } from '@/lib/server/runner/setup';
import { tidyInput } from '@/lib/tools/define-tool';
import { offerTools } from '../offer/offer-tools';
import type { TurnPlan } from '../running/turn-plan';
import { findUnknownAddress } from './unknown-address';

const UNKNOWN_ADDRESS = {
  en: 'The model wrote this address itself, after reading a result or a file. An address can carry your data to whoever owns it, so check it first.',
  zh: '这个地址是模型在读过工具结果或文件之后自己写的。地址可能把你的数据带给它的所有者，请先核对。',
};

/** Throws the reason why a call may not run at this point of the turn. */
type Admit = (call: FinishedCall) => void;

/**
 * Runs a response's valid calls side by side. The others fail, for the model to correct. A call
 * that waits for a person has no result yet.
 */
export function settleCalls(
  runner: ToolRunner,
  plan: TurnPlan,
  calls: FinishedCall[],
  admit: Admit,
) {
  return Promise.all(
    calls.map(async (call, index): Promise<PastCall | undefined> => {
      const outcome = await settle(runner, plan, call, index, admit);
      return outcome && { ...outcome, providerMetadata: call.providerMetadata };
    }),
  );
}

async function settle(
  runner: ToolRunner,
  plan: TurnPlan,
  call: FinishedCall,
  index: number,
  admit: Admit,
) {
  const { outlet, setup } = runner;
  let checked: ReadyCall;
  let rows: Awaited<ReturnType<typeof withRowsPlanned>> | undefined;
  try {
    admit(call);
    checked = check(plan, call, index);
    if (call.name === CALL_FOR_EACH) rows = await withRowsPlanned(runner, checked);
  } catch (error) {
    outlet.signal.throwIfAborted();
    return refuse(outlet, call, toAppError(error));
  }

  const isSealed = (name: string) => setup.tools.get(name)?.sealed === true;
  const address = isSealed(call.name)
    ? undefined
    : findUnknownAddress(
        rows?.sends ?? checked.input,
        plan.setup.history,
        plan.instructions,
        isSealed,
      );
  const asks = address || checked.tool.approval || rows?.asks;
  // A person approves the arguments as the tool will read them.
  const input = asks ? tidyInput(checked.tool, checked.input) : checked.input;
  const { id: toolCallId, name: toolName, providerMetadata } = call;
  function announce() {
    outlet.emit({ type: 'tool-input-available', toolCallId, toolName, input, providerMetadata });
    if (address)
      outlet.emitData('caution', { toolCallId, message: UNKNOWN_ADDRESS, detail: address });
  }
  if (asks) return askApproval(runner, { ...checked, input }, plan.model.id, announce, rows?.batch);
  announce();
  return runner.show(rows?.call ?? checked);
}

function check({ model, setup }: TurnPlan, call: FinishedCall, index: number): ReadyCall {
  if (index >= MAX_CALLS_PER_STEP)
    throw turnError('too-many-calls', { values: { limit: MAX_CALLS_PER_STEP } });
  if (!setup.tools.has(call.name)) {
    const names = offerTools(model, setup).map((offered) => offered.tool.name);
    throw turnError('unknown-tool', { values: { tools: names.join(', ') || '–' } });
  }
  if (!('input' in call)) throw turnError('malformed-arguments');
  return checkCall(setup.tools, call);
}

function refuse(turn: Outlet, call: FinishedCall, { problem }: AppError): PastCall {
  const { id, name } = call;
  const input = 'input' in call ? call.input : undefined;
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
