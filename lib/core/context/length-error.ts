import type { AppError } from '@/lib/core/errors/app-error';
import { crowdingError } from '@/lib/core/errors/crowding';
import { messageError } from '@/lib/core/errors/message';
import type { ChatSettings } from '@/lib/core/protocol/chat-request';
import type { OfferedModel, OfferedTool } from '@/lib/core/protocol/deployment';
import { turnTokens } from './history';
import { historyBudget } from './history-budget';

/** Tools crowd a context when they leave the conversation less than half of it. */
export function measureTools(
  model: OfferedModel,
  tools: OfferedTool[],
  settings: ChatSettings = {},
) {
  const room = historyBudget(model, [], settings);
  const tokens = room - historyBudget(model, tools, settings);
  return { tokens, room, crowded: tokens > room / 2 };
}

/** Why a question doesn't fit, if it doesn't: its own length, or the tools beside it. */
export function lengthError(
  question: string,
  model: OfferedModel,
  tools: OfferedTool[],
  settings: ChatSettings,
): AppError | undefined {
  const tokens = turnTokens({ question, steps: [] });
  const budget = historyBudget(model, tools, settings);
  if (tokens <= budget) return undefined;
  const { crowded, ...values } = measureTools(model, tools, settings);
  return crowded
    ? crowdingError('tools-crowd-context', { values })
    : messageError('message-too-long', { values: { tokens, budget } });
}
