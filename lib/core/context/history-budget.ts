import type { AppError } from '@/lib/core/errors/app-error';
import { messageError } from '@/lib/core/errors/message';
import type { ChatSettings } from '@/lib/core/protocol/chat-request';
import type { OfferedModel } from '@/lib/core/protocol/deployment';
import { estimateTokens } from './estimate-tokens';
import { turnTokens } from './history';

/** The most room that history can have. The browser sends no more, and the server may find less. */
export function historyBudget(
  model: OfferedModel,
  { instructions = '', disabledTools = [] }: ChatSettings,
): number {
  const toolTokens = disabledTools.length > 0 ? 0 : model.toolTokens;
  return model.historyTokens - toolTokens - estimateTokens(instructions);
}

export function lengthError(
  question: Parameters<typeof turnTokens>[0],
  budget: number,
): AppError | undefined {
  const tokens = turnTokens(question);
  return tokens > budget
    ? messageError('message-too-long', { values: { tokens, budget: Math.max(budget, 0) } })
    : undefined;
}
