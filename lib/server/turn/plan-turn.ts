import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { historyBudget } from '@/lib/core/context/history-budget';
import { lengthError } from '@/lib/core/context/length-error';
import { readHistory } from '@/lib/core/context/read-history';
import type { ChatRequest } from '@/lib/core/protocol/chat-request';
import { chosenModel } from '@/lib/core/protocol/deployment';
import { chooseServices } from '@/lib/server/config/choose-services';
import { getConfig } from '@/lib/server/config/config';
import { findModel } from '@/lib/server/models/catalogue';
import { listTools } from '@/lib/server/sources/list-tools';
import { stateReachesEveryInstance } from '@/lib/server/state/shared-state';
import { isTimeZone } from '@/lib/tools/time/time-zone';
import { readDecisions } from './calls/read-decisions';
import { describeDeployment } from './describe-deployment';
import { writeInstructions } from './instructions';
import type { TurnPlan } from './running/turn-plan';

/** Settles everything that can be refused before the model is called. */
export async function planTurn(request: ChatRequest): Promise<TurnPlan> {
  const { messages, settings = {}, locale = 'en' } = request;
  // Browsers report zones that no database has, such as Etc/Unknown. That must not end the chat.
  const timeZone = request.timeZone && isTimeZone(request.timeZone) ? request.timeZone : 'UTC';
  const allTools = await listTools();
  const deployment = describeDeployment(allTools);
  const { tools, inspector } = deployment;
  const chosen = findModel(settings.model);
  const model = chosenModel(deployment, settings);

  const history = readHistory(messages);
  const budget = historyBudget(model, tools, settings);
  const tooLong = lengthError(history.at(-1)?.question ?? '', model, tools, settings);
  if (tooLong) throw tooLong;

  const enabled = allTools.filter(
    ({ spec }) => model.supportsTools && !settings.disabledTools?.includes(spec.name),
  );
  const toolsByName = new Map(enabled.map((tool) => [tool.spec.name, tool]));
  return {
    model: chosen,
    instructions: writeInstructions(timeZone, settings.instructions),
    temperature: settings.temperature,
    tools: toolsByName,
    history,
    historyBudget: budget,
    fixedTokens: model.historyTokens - budget + estimateTokens(writeInstructions(timeZone)),
    decisions: readDecisions(messages, toolsByName),
    resumable: request.resumable === true && stateReachesEveryInstance(),
    inspect: request.inspect === true && inspector,
    locale,
    timeZone,
    services: chooseServices(getConfig()),
  };
}
