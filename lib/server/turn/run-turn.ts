import { MAX_STEPS } from '@/lib/core/protocol/limits';
import { ToolRunner } from '@/lib/server/runner/tool-runner';
import { RepeatedCalls } from './calls/repeated-calls';
import { runOwnCall } from './run-own-call';
import { runReport } from './run-report';
import 'server-only';
import { AppError, describeProblem } from '@/lib/core/errors/app-error';
import { limitError } from '@/lib/core/errors/limit';
import { turnError } from '@/lib/core/errors/turn';
import { applyDecisions } from '@/lib/server/approvals/apply-decisions';
import { toAppError } from '@/lib/server/http/to-app-error';
import { askModel } from './ask-model';
import { settleCalls } from './calls/settle-calls';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';
import { traceTurn } from './spans/trace-turn';

/** Just under the route's `maxDuration`, at which Vercel would end the turn without a word. */
const MAX_SECONDS = 290;
/** From then on, what is left of the time goes to an answer. */
const LAST_STEP_SECONDS = 240;

/** Never rejects: every way that a turn can end is an event. */
export function runTurn(turn: Turn, plan: TurnPlan): Promise<void> {
  return traceTurn(turn, plan, () => runToEnd(turn, plan));
}

async function runToEnd(turn: Turn, plan: TurnPlan) {
  const { model, resumable } = plan;
  const deadline = setTimeout(() => {
    turn.abort(limitError('time-limit', { values: { seconds: MAX_SECONDS } }));
  }, MAX_SECONDS * 1000);

  turn.emit({ type: 'start' });
  turn.emitData('turn', {
    id: turn.id,
    model: plan.own ? '' : model.id,
    demo: model.demo && !plan.own,
    resumable,
  });
  if (plan.down.length > 0) turn.emitData('sources', { down: plan.down });
  try {
    turn.emit({ type: 'finish', finishReason: await runSteps(turn, plan) });
  } catch (error) {
    reportEnd(turn, turn.signal.aborted ? turn.signal.reason : toAppError(error));
  } finally {
    clearTimeout(deadline);
    turn.end();
  }
}

async function runSteps(turn: Turn, plan: TurnPlan) {
  const lastStepAt = Date.now() + LAST_STEP_SECONDS * 1000;
  const runner = new ToolRunner({ ...plan.setup, deadline: lastStepAt }, turn);
  for (const file of plan.files) await runner.deliver(file);
  if (plan.files.length > 0) turn.emit({ type: 'data-files', data: { files: plan.files } });
  if (plan.own) {
    await ('report' in plan.own ? runReport(runner, plan.own) : runOwnCall(runner, plan.own));
    return 'stop';
  }
  if (await applyDecisions(runner, plan.decisions)) return 'tool-calls';

  const repeats = new RepeatedCalls();
  let limit: number | undefined;
  for (let step = 1; ; step++) {
    turn.signal.throwIfAborted();
    turn.emit({ type: 'start-step' });
    const isSpent = step === MAX_STEPS || repeats.isLooping || Date.now() > lastStepAt;
    const isLast = isSpent || plan.answersOnly === true;
    const answer = await turn.whenRoom(() => askModel(turn, plan, { isLast, limit }));
    limit = answer.limit;
    const calls = await settleCalls(runner, plan, answer.calls, (call) => {
      if (isLast) throw turnError('step-limit');
      repeats.check(call);
    });
    turn.emit({ type: 'finish-step' });
    if (isSpent) turn.emitData('unfinished', {});
    if (calls.length === 0 || isLast) return answer.finish;
    if (!calls.every((call) => call !== undefined)) return 'tool-calls';
    repeats.add(calls);
    plan.setup.history
      .at(-1)
      ?.steps.push({ text: answer.text, reasoning: answer.reasoning, calls });
  }
}

function reportEnd(turn: Turn, reason: unknown) {
  if (!(reason instanceof AppError)) {
    return turn.emit({ type: 'abort', reason: reason === 'interrupted' ? reason : undefined });
  }
  turn.emitData('problem', { problem: reason.problem });
  turn.emit({ type: 'error', errorText: describeProblem(reason.problem) });
}
