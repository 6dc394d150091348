import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { historyBudget } from '@/lib/core/context/history-budget';
import { lengthError } from '@/lib/core/context/length-error';
import { readHistory } from '@/lib/core/context/read-history';
import { requestError } from '@/lib/core/errors/request';
import { chooseServices } from '@/lib/server/config/choose-services';
import { getConfig } from '@/lib/server/config/config';
import { listTools } from '@/lib/server/sources/list-tools';
import { stateReachesEveryInstance } from '@/lib/server/state/shared-state';
import { readDecisions } from './calls/read-decisions';
import { describeDeployment } from './describe-deployment';
import { writeInstructions } from './instructions';
import type { CheckedRequest } from './read-chat-request';
import type { TurnPlan } from './running/turn-plan';

/** Settles everything that can be refused before the model is called. */
export async function planTurn(request: CheckedRequest): Promise<TurnPlan> {
  const { messages, settings, locale, timeZone } = request;
  const allTools = await listTools();
  const { models, tools, demo, inspector } = describeDeployment(allTools);

  const model = settings.model ? models.find(({ id }) => id === settings.model) : models[0];
  if (!model) {
    const values = { models: models.map(({ id }) => id).join(', ') };
    throw requestError('model-not-offered', { values });
  }

  const history = readHistory(messages);
  const budget = historyBudget(model, tools, settings);
  const tooLong = lengthError(history.at(-1)?.question ?? '', model, tools, settings);
  if (tooLong) throw tooLong;

  const enabled = allTools.filter(
    ({ spec }) => model.supportsTools && !settings.disabledTools?.includes(spec.name),
  );
  const toolsByName = new Map(enabled.map((tool) => [tool.spec.name, tool]));
  return {
    model: model.id,
    demo,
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
