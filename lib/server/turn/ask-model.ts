import 'server-only';
import { fitHistory } from '@/lib/core/context/fit-history';
import { type PastTurn, turnTokens } from '@/lib/core/context/history';
import { AppError } from '@/lib/core/errors/app-error';
import { turnError } from '@/lib/core/errors/turn';
import { requireBudget } from '@/lib/server/access/budget';
import type { ModelAnswer } from '@/lib/server/models/call-model';
import { costCny } from '@/lib/server/models/catalogue';
import type { Tool } from '@/lib/tools/tool';
import { callMetered } from './call-metered';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';
import { StepWriter } from './step-writer';
import { writePrompt } from './write-prompt';

const sumTokens = (turns: PastTurn[]) => turns.reduce((sum, past) => sum + turnTokens(past), 0);

/** Refuses a turn whose first request the day's budget can't cover. */
export async function requireAffordable({ model, fixedTokens, history, historyBudget }: TurnPlan) {
  const promptTokens = fixedTokens + Math.min(sumTokens(history), historyBudget);
  if (model.budgetPrice)
    await requireBudget(costCny(model.budgetPrice, promptTokens, model.maxOutput));
}

/** One model response, on as much history as fits. */
export async function askModel(turn: Turn, plan: TurnPlan): Promise<ModelAnswer> {
  const visible = fitHistory(plan.history, plan.historyBudget);
  if (visible.length === 0) throw turnError('turn-too-long');
  try {
    return await ask(turn, plan, visible);
  } catch (error) {
    if (!(error instanceof AppError) || error.code !== 'context-length') throw error;
    // The estimate was low for this text or this model, so the rest of the turn makes do with half.
    const question = turnTokens({ question: visible.at(-1)?.question ?? '', steps: [] });
    const sent = sumTokens(visible);
    plan.historyBudget = (question + sent) / 2;
    const trimmed = fitHistory(plan.history, plan.historyBudget);
    if (sent === question || trimmed.length === 0) throw error;
    return ask(turn, plan, trimmed);
  }
}

async function ask(turn: Turn, plan: TurnPlan, visible: PastTurn[]): Promise<ModelAnswer> {
  if (visible[0] && visible.length < plan.history.length) {
    turn.emitData('context', { firstMessageId: visible[0].messageId });
  }
  const { model } = plan;
  const writer = new StepWriter(turn, plan);
  const options = {
    prompt: writePrompt(model.language.modelId, plan.instructions, visible),
    tools: [...plan.tools.values()].map(toFunctionTool),
    temperature: plan.temperature,
    maxOutputTokens: model.maxOutput,
    abortSignal: turn.signal,
  };
  try {
    return await callMetered(model, options, plan.fixedTokens + sumTokens(visible), (part) =>
      writer.write(part),
    );
  } finally {
    writer.closeProse();
  }
}

export function toFunctionTool({ spec, description, parameters }: Tool) {
  return {
    type: 'function' as const,
    name: spec.name,
    description,
    inputSchema: parameters as object,
  };
}
