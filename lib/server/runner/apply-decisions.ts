import { newApprovalId } from './pending-approvals';
import type { Decisions } from './read-decisions';
import type { ToolRunner } from './tool-runner';
import 'server-only';
import { withoutNote } from '@/lib/core/context/notes';
import { AppError } from '@/lib/core/errors/app-error';
import { approvalError } from '@/lib/core/errors/approval';
import { LEAVES_DOUBT } from '@/lib/core/errors/source';
import type { Outcome } from '@/lib/core/protocol/admin';
import { recordApproval, recordRefusal } from '@/lib/server/audit/audit-trail';
import { toAppError } from '@/lib/server/http/to-app-error';
import type { ToolContext } from '@/lib/tools/tool';
import {
  consumeApproval,
  discardApproval,
  type Proposal,
  storeApproval,
  wasEdited,
} from './pending-approvals';
import type { Decision } from './read-decisions';
import type { ReadyCall } from './setup';

const EDITED = 'The user edited the arguments before approving. It ran with these, as they wished:';

/** Has a call wait for a person. It then has no result, unless it couldn't be asked about. */
export async function askApproval(
  runner: ToolRunner,
  call: ReadyCall,
  model: string | undefined,
  announce: () => void,
) {
  const approvalId = newApprovalId(call.input);
  const failure = await storeApproval(runner.setup.caller.visitor, approvalId, {
    tool: call.name,
    proposed: call.input,
    model,
  }).catch(toAppError);
  // Sent together, or the card would say for a moment that the tool is running.
  announce();
  if (failure && call.tool.approval !== 'confirm-only') return runner.fail(call, failure);
  runner.outlet.emit({ type: 'tool-approval-request', toolCallId: call.id, approvalId });
}

/**
 * Runs what was approved, and resolves with whether any call still waits. A refused approval is
 * thrown, once the others have finished.
 */
export async function applyDecisions(
  runner: ToolRunner,
  { answered, passedOver, othersWaiting }: Decisions,
): Promise<boolean> {
  await Promise.all(passedOver.map((id) => decline(runner, id, 'passed-over')));
  const endings = await Promise.all(answered.map((decision) => apply(runner, decision)));
  runner.outlet.signal.throwIfAborted();
  const refusal = endings.find((ending) => ending instanceof AppError);
  if (refusal) throw refusal;
  return othersWaiting || endings.includes('waits');
}

function whoAndWhere({ setup: { caller, conversation }, outlet }: ToolRunner) {
  return { visitor: caller.visitor, email: caller.user?.email, conversation, turn: outlet.id };
}

/** Only what was still waiting is recorded, so a request can't make up a refusal or repeat one. */
async function decline(runner: ToolRunner, id: string, how: 'denied' | 'passed-over') {
  const proposal = await discardApproval(runner.setup.caller.visitor, id);
  if (proposal) await recordRefusal({ ...whoAndWhere(runner), ...proposal }, how);
}

async function apply(
  runner: ToolRunner,
  { approvalId, approved, call, ready }: Decision,
): Promise<AppError | 'waits' | undefined> {
  const { outlet: turn, setup } = runner;
  if (!approved) {
    await decline(runner, approvalId, 'denied');
    turn.emit({ type: 'tool-output-denied', toolCallId: call.id });
    return;
  }

  try {
    if (!ready) throw approvalError('approval-missing');
    const proposal = await consumeApproval(setup.caller.visitor, approvalId, call.name).catch(
      (error) => {
        if (ready.tool.approval !== 'confirm-only') throw error;
        return { tool: call.name };
      },
    );
    if (await runRecorded(runner, ready, approvalId, proposal)) return;

    await storeApproval(setup.caller.visitor, approvalId, proposal);
    turn.emit({ type: 'tool-approval-request', toolCallId: call.id, approvalId });
    return 'waits';
  } catch (error) {
    // Not thrown yet, as the turn must not end before the other calls' outcomes are recorded.
    if (turn.signal.aborted) return;
    const refusal = toAppError(error);
    runner.fail(call, refusal);
    return refusal;
  }
}

/** Resolves with false if nothing ran, and the approval is to be given back. */
async function runRecorded(
  runner: ToolRunner,
  call: ReadyCall,
  approvalId: string,
  proposal: Proposal,
): Promise<boolean> {
  const decided = { ...whoAndWhere(runner), ...proposal, approved: call.input };
  const conclude = await recordApproval(decided).catch(toAppError);
  if (conclude instanceof AppError) {
    runner.outlet.emitData('problem', { toolCallId: call.id, problem: conclude.problem });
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
  const ended = await runner.show({ ...call, run, note }).catch(async (error) => {
    await conclude(outcome);
    throw error;
  });
  await conclude(outcome, withoutNote(ended.result));
  if (outcome === 'not-run') return false;

  for (const step of runner.setup.history?.at(-1)?.steps ?? []) {
    step.calls = step.calls.map((past) => (past.id === call.id ? { ...past, ...ended } : past));
  }
  return true;
}

function outcomeOf(error: unknown): Outcome {
  const code = error instanceof AppError ? error.code : '';
  if (code === 'source-unreachable') return 'not-run';
  return LEAVES_DOUBT.includes(code) ? 'unknown' : 'failed';
}
