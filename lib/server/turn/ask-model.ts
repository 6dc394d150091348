import 'server-only';
import { fitHistory } from '@/lib/core/context/fit-history';
import { type PastTurn, turnTokens } from '@/lib/core/context/history';
import { AppError } from '@/lib/core/errors/app-error';
import { turnError } from '@/lib/core/errors/turn';
import { callModel } from '@/lib/server/models/call-model';
import type { ModelOutcome } from '@/lib/server/models/repair/wire';
import { callMetered } from './call-metered';
import { modelEndpoint } from './describe-deployment';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';
import { StepWriter } from './step-writer';
import { toModelMessages } from './write-prompt';

type Answer = ModelOutcome & { text: string };

const sumTokens = (turns: PastTurn[]) => turns.reduce((sum, past) => sum + turnTokens(past), 0);

/** One model response, on as much history as fits. */
export async function askModel(turn: Turn, plan: TurnPlan): Promise<Answer> {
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

async function ask(turn: Turn, plan: TurnPlan, visible: PastTurn[]): Promise<Answer> {
  if (visible[0] && visible.length < plan.history.length) {
    turn.emitData('context', { firstMessageId: visible[0].messageId });
  }
  const writer = new StepWriter(turn, plan);
  const call = {
    endpoint: modelEndpoint(),
    model: plan.model,
    instructions: plan.instructions,
    temperature: plan.temperature,
    messages: toModelMessages(visible),
    tools: [...plan.tools].map(([name, { description, parameters }]) => ({
      name,
      description,
      parameters,
    })),
    signal: turn.signal,
  };
  try {
    const write = writer.write.bind(writer);
    const outcome = await (plan.demo
      ? callModel(call, write)
      : callMetered(call, plan.fixedTokens + sumTokens(visible), write));
    return { ...outcome, text: writer.text };
  } finally {
    writer.closeProse();
  }
}
