import 'server-only';
import type { PastTurn } from '@/lib/core/context/history';
import { withNote } from '@/lib/core/context/notes';
import { AppError } from '@/lib/core/errors/app-error';
import { turnError } from '@/lib/core/errors/turn';
import { requireBudget } from '@/lib/server/access/budget';
import type { ModelAnswer } from '@/lib/server/models/call-model';
import { costCny } from '@/lib/server/models/catalogue';
import { callMetered } from './call-metered';
import { type FittedStep, fitStep } from './fitting/fit-step';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';
import { traceRequest } from './spans/trace-request';
import { StepWriter } from './step-writer';
import { writePrompt } from './write-prompt';

const LAST_STEP =
  'This is your last step, and no tool can be called. Answer now from what you have, and say what is still missing.';

export interface Asking {
  isLast: boolean;
  /** The most that history may take, once the model has refused more. */
  limit?: number;
}

/** Refuses a turn whose first request the day's budget can't cover. */
export async function requireAffordable(plan: TurnPlan) {
  const { budgetPrice, maxOutput } = plan.model;
  if (budgetPrice && !plan.own)
    await requireBudget(costCny(budgetPrice, fitStep(plan).promptTokens, maxOutput));
}

/** Resolves with the answer, and the `limit` for the next step. */
export async function askModel(turn: Turn, plan: TurnPlan, { isLast, limit }: Asking) {
  const step = fitStep(plan, limit);
  if (step.visible.length === 0) throw turnError('turn-too-long');
  try {
    return { ...(await ask(turn, plan, step, isLast)), limit };
  } catch (error) {
    if (!(error instanceof AppError) || error.code !== 'context-length') throw error;
    const half = (step.question + step.historyTokens) / 2;
    const trimmed = fitStep(plan, half);
    if (step.historyTokens === step.question || trimmed.visible.length === 0) throw error;
    return { ...(await ask(turn, plan, trimmed, isLast)), limit: half };
  }
}

async function ask(
  turn: Turn,
  plan: TurnPlan,
  step: FittedStep,
  isLast: boolean,
): Promise<ModelAnswer> {
  const { model } = plan;
  if (step.firstWhole) turn.emitData('context', { firstMessageId: step.firstWhole.messageId });
  if (step.isSqueezed) turn.emitData('shortened', {});

  const writer = new StepWriter(turn, plan);
  // Infly has no `tool_choice`, while Anthropic needs the tools that a history has called.
  const isCompatible = (model.endpoint.type ?? 'openai-compatible') === 'openai-compatible';
  const options = {
    prompt: writePrompt(model, plan.instructions, isLast ? toldToEnd(step.visible) : step.visible),
    tools: isLast && isCompatible ? [] : step.tools,
    toolChoice: isLast ? { type: 'none' as const } : undefined,
    temperature: plan.temperature,
    maxOutputTokens: model.maxOutput,
    abortSignal: turn.signal,
  };
  try {
    return await traceRequest(plan, (see) =>
      callMetered(model, options, step.promptTokens, (part) => {
        see(part);
        writer.write(part);
        if (part.type === 'finish' && !isLast) step.calibrate(part.usage.inputTokens.total ?? 0);
      }),
    );
  } finally {
    writer.closeProse();
  }
}

function toldToEnd(history: PastTurn[]): PastTurn[] {
  const last = structuredClone(history.at(-1)?.steps ?? []);
  const call = last.at(-1)?.calls.at(-1);
  if (call) call.result = withNote(call.result, LAST_STEP);
  return history.with(-1, { ...(history.at(-1) as PastTurn), steps: last });
}
