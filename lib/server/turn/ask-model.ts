import type { ConversationData } from '@/lib/server/data/held/conversation-data';
import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { fitHistory } from '@/lib/core/context/fit-history';
import { type PastTurn, turnTokens } from '@/lib/core/context/history';
import { AppError } from '@/lib/core/errors/app-error';
import { turnError } from '@/lib/core/errors/turn';
import { requireBudget } from '@/lib/server/access/budget';
import type { ModelAnswer } from '@/lib/server/models/call-model';
import { costCny } from '@/lib/server/models/catalogue';
import { callMetered } from './call-metered';
import { TEMPLATE_TOKENS } from './describe-deployment';
import { offerTools, sumTokens } from './offer/offer-tools';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';
import { traceRequest } from './spans/trace-request';
import { StepWriter } from './step-writer';
import { writePrompt } from './write-prompt';

/** The tools and as much history as fit the next request. */
function fitStep(plan: TurnPlan) {
  const offered = offerTools(plan.model, plan.setup);
  const toolTokens = sumTokens(offered);
  const visible = fitHistory(plan.setup.history, plan.room - toolTokens);
  const historyTokens = visible.reduce((sum, past) => sum + turnTokens(past), 0);
  const promptTokens =
    TEMPLATE_TOKENS + estimateTokens(plan.instructions) + toolTokens + historyTokens;
  return {
    tools: offered.map(({ tool }) => tool),
    visible,
    toolTokens,
    historyTokens,
    promptTokens,
  };
}

/** Refuses a turn whose first request the day's budget can't cover. */
export async function requireAffordable(plan: TurnPlan) {
  const { budgetPrice, maxOutput } = plan.model;
  if (budgetPrice) await requireBudget(costCny(budgetPrice, fitStep(plan).promptTokens, maxOutput));
}

/** Resolves with the answer, and the room that the next step can count on. */
export async function askModel(turn: Turn, plan: TurnPlan) {
  const step = fitStep(plan);
  const last = step.visible.at(-1);
  if (!last) throw turnError('turn-too-long');
  try {
    return { ...(await ask(turn, plan, step)), room: plan.room };
  } catch (error) {
    if (!(error instanceof AppError) || error.code !== 'context-length') throw error;
    // The model said that the context is full, so our estimate was low. The rest of the turn uses
    // half the room.
    const question = turnTokens({ ...last, steps: [] });
    const room = step.toolTokens + (question + step.historyTokens) / 2;
    const trimmed = fitStep({ ...plan, room });
    if (step.historyTokens === question || trimmed.visible.length === 0) throw error;
    return { ...(await ask(turn, plan, trimmed)), room };
  }
}

async function ask(
  turn: Turn,
  plan: TurnPlan,
  { tools, visible, promptTokens }: ReturnType<typeof fitStep>,
): Promise<ModelAnswer> {
  const { model } = plan;
  const { history, data } = plan.setup;
  const dropsTurns = visible.length < history.length;
  if (dropsTurns) turn.emitData('context', { firstMessageId: visible[0]?.messageId ?? '' });
  if (visible.at(-1) !== history.at(-1)) turn.emitData('shortened', {});

  const writer = new StepWriter(turn, plan);
  const options = {
    prompt: writePrompt(
      model,
      plan.instructions,
      dropsTurns ? withDataNamed(visible, data) : visible,
    ),
    tools,
    temperature: plan.temperature,
    maxOutputTokens: model.maxOutput,
    abortSignal: turn.signal,
  };
  try {
    return await traceRequest(plan, (see) =>
      callMetered(model, options, promptTokens, (part) => {
        see(part);
        writer.write(part);
      }),
    );
  } finally {
    writer.closeProse();
  }
}

/** Tables and documents outlast the messages that brought them. */
function withDataNamed([first, ...rest]: PastTurn[], data: ConversationData): PastTurn[] {
  const tables = [...data.tables].map(
    ([name, table]) => `${name} (${table?.rowCount ?? '?'} rows)`,
  );
  const names = [...tables.slice(0, 20), ...[...data.documents.keys()].slice(0, 10)].join(', ');
  if (!first || !names) return first ? [first, ...rest] : [];
  const { description = '', images = [] } = first.attachments ?? {};
  const known = `Earlier messages are left out. Their tables and documents can still be used: ${names}.`;
  return [
    { ...first, attachments: { description: `${known}\n\n${description}`, images } },
    ...rest,
  ];
}
