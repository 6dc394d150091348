import 'server-only';
import { AppError } from '@/lib/core/errors/app-error';
import { approvalError } from '@/lib/core/errors/approval';
import { toAppError } from '@/lib/server/http/to-app-error';
import type { ToolContext } from '@/lib/tools/tool';
import type { Turn } from '../running/turn';
import type { Decision, TurnPlan } from '../running/turn-plan';
import { consumeApproval, discardApproval, storeApproval, wasEdited } from './pending-approvals';
import { failCall, runTool } from './run-tool';

const EDITED = 'The user edited the arguments before approving. It ran with these, as they wished:';

/** Runs what was approved. A refused approval ends the turn, once the others have finished. */
export async function applyDecisions(turn: Turn, plan: TurnPlan): Promise<void> {
  const { answered, passedOver } = plan.decisions;
  await Promise.all(passedOver.map((id) => discardApproval(turn.owner, id)));
  const refusals = await Promise.all(answered.map((decision) => apply(turn, plan, decision)));
  const refusal = refusals.find(Boolean);
  if (refusal) throw refusal;
}

async function apply(
  turn: Turn,
  plan: TurnPlan,
  decision: Decision,
): Promise<AppError | undefined> {
  const { approvalId, approved, call, ready } = decision;
  if (!approved) {
    await discardApproval(turn.owner, approvalId);
    turn.emit({ type: 'tool-output-denied', toolCallId: call.id });
    return;
  }

  try {
    if (!ready) throw approvalError('approval-missing');
    if (ready.tool.approval !== 'confirm-only') {
      await consumeApproval(turn.owner, approvalId, call.name);
    }
  } catch (error) {
    const refusal = toAppError(error);
    failCall(turn, call, refusal);
    return refusal;
  }

  const note = wasEdited(approvalId, call.input) && `${EDITED} ${JSON.stringify(call.input)}`;
  let waitsAgain = false;
  const run = (context: ToolContext) =>
    ready.run(context).catch(async (error) => {
      // No connection was made, so nothing ran and the approval is given back.
      if (error instanceof AppError && error.code === 'source-unreachable') {
        await storeApproval(turn.owner, approvalId, call.name);
        waitsAgain = true;
      }
      throw error;
    });
  const outcome = await runTool(turn, plan, { ...ready, run, note: note || undefined });
  if (waitsAgain) {
    turn.emit({ type: 'tool-approval-request', toolCallId: call.id, approvalId });
    plan.decisions.othersWaiting = true;
    return;
  }
  for (const step of plan.history.at(-1)?.steps ?? []) {
    step.calls = step.calls.map((past) => (past.id === call.id ? { ...past, ...outcome } : past));
  }
}
