import type { ChatSettings } from '@/lib/core/protocol/chat-request';
import type { Deployment, OfferedModel } from '@/lib/core/protocol/deployment';
import { estimateTokens } from './estimate-tokens';

/** The room for history. Browser and server both use it, so they drop the same turns. */
export function historyBudget(
  model: OfferedModel,
  tools: Deployment['tools'],
  { instructions = '', disabledTools = [] }: ChatSettings,
): number {
  const enabled = model.supportsTools
    ? tools.filter(({ name }) => !disabledTools.includes(name))
    : [];
  const toolTokens = enabled.reduce((sum, tool) => sum + tool.tokens, 0);
  return model.historyTokens - toolTokens - estimateTokens(instructions);
}
