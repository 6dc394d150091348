import 'server-only';
import { withoutNote } from '@/lib/core/context/notes';
import { AppError } from '@/lib/core/errors/app-error';
import { approvalError } from '@/lib/core/errors/approval';
import { LEAVES_DOUBT } from '@/lib/core/errors/source';
import type { Outcome } from '@/lib/core/protocol/admin';
import { recordApproval, recordRefusal } from '@/lib/server/audit/audit-trail';
import { toAppError } from '@/lib/server/http/to-app-error';
import type { ToolContext } from '@/lib/tools/tool';
import type { Turn } from '../running/turn';
import type { Decision, ReadyCall, TurnPlan } from '../running/turn-plan';
import {
  consumeApproval,
  discardApproval,
  type Proposal,
  storeApproval,
  wasEdited,
} from './pending-approvals';
import { failCall, runTool } from './run-tool';

const EDITED = 'The user edited the arguments before approving. It ran with these, as they wished:';

/** Runs what was approved. A refused approval ends the turn, once the others have finished. */
export async function applyDecisions(turn: Turn, plan: TurnPlan): Promise<void> {
  const { answered, passedOver } = plan.decisions;
  await Promise.all(passedOver.map((id) => decline(turn, plan, id, 'passed-over')));
  const refusals = await Promise.all(answered.map((decision) => apply(turn, plan, decision)));
  turn.signal.throwIfAborted();
  const refusal = refusals.find(Boolean);
  if (refusal) throw refusal;
}

function whoAndWhere(turn: Turn, { user, conversation }: TurnPlan) {
  return { visitor: turn.owner, email: user?.email, conversation, turn: turn.id };
}

/** Only what was still waiting is recorded, so a request can't make up a refusal or repeat one. */
async function decline(turn: Turn, plan: TurnPlan, id: string, how: 'denied' | 'passed-over') {
  const proposal = await discardApproval(turn.owner, id);
  if (proposal) await recordRefusal({ ...whoAndWhere(turn, plan), ...proposal }, how);
}

async function apply(
  turn: Turn,
  plan: TurnPlan,
  decision: Decision,
): Promise<AppError | undefined> {
  const { approvalId, approved, call, ready } = decision;
  if (!approved) {
    await decline(turn, plan, approvalId, 'denied');
    turn.emit({ type: 'tool-output-denied', toolCallId: call.id });
    return;
  }

  try {
    if (!ready) throw approvalError('approval-missing');
    const proposal = await consumeApproval(turn.owner, approvalId, call.name).catch((error) => {
      if (ready.tool.approval !== 'confirm-only') throw error;
      return { tool: call.name };
    });
    if (await runRecorded(turn, plan, ready, approvalId, proposal)) return;

    await storeApproval(turn.owner, approvalId, proposal);
    turn.emit({ type: 'tool-approval-request', toolCallId: call.id, approvalId });
    plan.decisions.othersWaiting = true;
  } catch (error) {
    // Not thrown yet, as the turn must not end before the other calls' outcomes are recorded.
    if (turn.signal.aborted) return;
    const refusal = toAppError(error);
    failCall(turn, call, refusal);
    return refusal;
  }
}

/** Resolves with false if nothing ran, and the approval is to be given back. */
async function runRecorded(
  turn: Turn,
  plan: TurnPlan,
  call: ReadyCall,
  approvalId: string,
  proposal: Proposal,
): Promise<boolean> {
  const decided = { ...whoAndWhere(turn, plan), ...proposal, approved: call.input };
  const conclude = await recordApproval(decided).catch(toAppError);
  if (conclude instanceof AppError) {
    turn.emitData('problem', { toolCallId: call.id, problem: conclude.problem });
    return false;
  }

  let outcome: Outcome = 'not-run';
  const run = async (context: ToolContext) => {
    // It stays so if the call is stopped or runs out of time.
    outcome = 'unknown';
    try {
      const result = await call.run(context);
      outcome = 'done';
      return result;
    } catch (error) {
      if (!context.signal.aborted) outcome = outcomeOf(error);
      throw error;
    }
  };
  const edit = `${EDITED} ${JSON.stringify(call.input)}`;
  const note = wasEdited(approvalId, call.input) ? edit : undefined;
  const ended = await runTool(turn, plan, { ...call, run, note }).catch(async (error) => {
    await conclude(outcome);
    throw error;
  });
  await conclude(outcome, withoutNote(ended.result));
  if (outcome === 'not-run') return false;

  for (const step of plan.history.at(-1)?.steps ?? []) {
    step.calls = step.calls.map((past) => (past.id === call.id ? { ...past, ...ended } : past));
  }
  return true;
}

function outcomeOf(error: unknown): Outcome {
  const code = error instanceof AppError ? error.code : '';
  if (code === 'source-unreachable') return 'not-run';
  return LEAVES_DOUBT.includes(code) ? 'unknown' : 'failed';
}
