import type { Batch } from '@/lib/core/protocol/batch';
import { CALL_FOR_EACH } from '@/lib/core/protocol/limits';
import { rowRecords } from '@/lib/server/batch/row-records';
import { unavailable } from './approval-records';
import { loadBatch, runRows } from './approved-rows';
import 'server-only';
import type { PastCall } from '@/lib/core/context/history';
import { AppError } from '@/lib/core/errors/app-error';
import { approvalError } from '@/lib/core/errors/approval';
import type { AskedAbout } from '@/lib/core/protocol/approvals';
import { toAppError } from '@/lib/server/http/to-app-error';
import type { ReadyCall } from '../runner/setup';
import type { ToolRunner } from '../runner/tool-runner';
import { type ApprovalRecord, approvalOf, newApprovalId } from './approval-records';
import type { Decision, Decisions } from './read-decisions';
import { runApproved } from './run-approved';
import { settleApproval } from './settle-approval';
import type { Truth } from './truth';
import { truthOf } from './truth';

/** Has a call wait for a person. It then has no result, unless it couldn't be asked about. */
export async function askApproval(
  runner: ToolRunner,
  call: ReadyCall,
  model: string | undefined,
  announce: () => void,
  rows?: Batch,
) {
  const approvalId = newApprovalId(call.input);
  const proposal = { tool: call.name, proposed: call.input, model, turn: runner.outlet.id };
  const { visitor } = runner.setup.caller;
  const batch = rows && { ...rows, id: approvalId };
  const saved = batch && rowRecords(visitor, approvalId).save(batch).catch(unavailable);
  const failure = await Promise.resolve(saved)
    .then(() => approvalOf(visitor, approvalId).ask(proposal))
    .catch(toAppError);
  // Sent together, or the card would say for a moment that the tool is running.
  announce();
  if (failure && !isHarmless(runner, call)) return runner.fail(call, failure);
  if (batch) runner.outlet.emit({ type: 'data-batch', data: { toolCallId: call.id, batch } });
  const rules = call.tool.rulesFor?.(call.input);
  if (rules) runner.outlet.emitData('rules', { toolCallId: call.id, rules });
  runner.outlet.emit({ type: 'tool-approval-request', toolCallId: call.id, approvalId });
}

/** It is safe to repeat, and so can run with no record of its approval. */
function isHarmless(
  { setup }: ToolRunner,
  { name, input }: Pick<ReadyCall, 'name' | 'input'>,
): boolean {
  return (
    setup.tools.get(name === CALL_FOR_EACH ? Object(input).tool : name)?.approval === 'confirm-only'
  );
}

/**
 * Runs what was approved, and resolves with whether any call still waits. A decision that came too
 * late is thrown, once the others have finished.
 */
export async function applyDecisions(
  runner: ToolRunner,
  { answered, unsettled, othersWaiting }: Decisions,
): Promise<boolean> {
  // While the record can't be read, the model is told that the call may have run.
  await Promise.all(unsettled.map((call) => settle(runner, call).catch(() => {})));
  const endings = await Promise.all(answered.map((decision) => apply(runner, decision)));
  runner.outlet.signal.throwIfAborted();
  const refusal = endings.find((ending) => ending instanceof AppError);
  if (refusal) throw refusal;
  return othersWaiting || endings.includes('waits');
}

/** Gives the model the server's word on a call, in place of the client's. */
async function settle(runner: ToolRunner, call: AskedAbout, keepsReason = false) {
  const { caller, conversation, tools } = runner.setup;
  const truth = await settleApproval(
    { ...caller, conversation },
    call,
    tools.get(call.target ?? call.toolName),
  );
  const approved = truth?.chunks.find((chunk) => chunk.type === 'tool-input-available');
  if (truth && truth.outcome !== 'waits' && !(keepsReason && isDeclined(truth))) {
    tellModel(runner, {
      id: call.toolCallId,
      result: truth.told,
      failed: truth.outcome !== 'done',
      ...(approved && { input: approved.input }),
    });
  }
  return truth;
}

function tellModel({ setup }: ToolRunner, ended: Partial<PastCall>) {
  for (const step of setup.history?.flatMap(({ steps }) => steps) ?? []) {
    step.calls = step.calls.map((past) => (past.id === ended.id ? { ...past, ...ended } : past));
  }
}

const isDeclined = ({ outcome }: Truth) => outcome === 'denied' || outcome === 'passed-over';

async function apply(
  runner: ToolRunner,
  decision: Decision,
): Promise<AppError | 'waits' | undefined> {
  const { approvalId, call, ready, choice } = decision;
  const { outlet: turn, setup } = runner;
  const isBatch = call.name === CALL_FOR_EACH;
  const ids = {
    approvalId,
    toolCallId: call.id,
    toolName: call.name,
    target: isBatch ? Object(call.input).tool : undefined,
  };
  const approval = approvalOf(setup.caller.visitor, approvalId);
  function askAgain(cause?: AppError) {
    if (cause) turn.emitData('problem', { toolCallId: call.id, problem: cause.problem });
    turn.emit({ type: 'tool-approval-request', toolCallId: call.id, approvalId });
    return 'waits' as const;
  }
  function show(truth: Truth = truthOf(ids)) {
    for (const chunk of truth.chunks) turn.emit(chunk);
    if (!ready && (isDeclined(truth) || truth.outcome === 'unknown')) return undefined;
    return approvalError(truth.outcome === 'unknown' ? 'approval-unsure' : 'approval-decided');
  }

  try {
    if (!ready) return show(await settle(runner, { ...ids, decline: 'denied' }, true));
    const needsNoRecord = isHarmless(runner, call);
    const { proposal, verdict, waits } = await approval
      .read()
      .catch((error) => (needsNoRecord ? ({} as ApprovalRecord) : Promise.reject(error)));
    if (verdict) return show(isBatch ? await settle(runner, ids) : truthOf(ids, verdict));
    const isOnRecord = waits && proposal?.tool === call.name;
    if (!isOnRecord && !needsNoRecord) return show();
    if (proposal && waits === 'expired' && !needsNoRecord) {
      await approval.ask(proposal);
      return askAgain(approvalError('approval-expired'));
    }
    const rows = isBatch && {
      ...(await loadBatch(runner, ready, approvalId)),
      approvalId,
      choice,
      model: proposal?.model,
    };
    const isFinal = isOnRecord && !(rows && choice?.isTrial);
    if (isFinal && !(await approval.decide({ outcome: 'running', input: ready.input })))
      return apply(runner, decision);
    if (rows && isFinal) turn.emitData('decided', { toolCallId: call.id });
    const ended = await (rows
      ? runRows(runner, ready, rows)
      : runApproved(runner, ready, approvalId, isOnRecord ? proposal : undefined));
    if (!ended) return askAgain();
    tellModel(runner, ended);
  } catch (error) {
    // Not thrown yet, as the turn must not end before the other calls' outcomes are recorded.
    return turn.signal.aborted ? undefined : askAgain(toAppError(error));
  }
}
