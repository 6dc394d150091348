import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { MAX_RESULT_TOKENS } from '@/lib/core/context/history';
import { lengthError } from '@/lib/core/context/history-budget';
import { readHistory } from '@/lib/core/context/read-history';
import { dataError } from '@/lib/core/errors/data';
import type { ChatRequest } from '@/lib/core/protocol/chat-request';
import type { User } from '@/lib/core/protocol/user';
import { chooseServices } from '@/lib/server/config/choose-services';
import { getConfig } from '@/lib/server/config/config';
import { restoreData } from '@/lib/server/data/held/restore-data';
import { findModel } from '@/lib/server/models/catalogue';
import { listTools } from '@/lib/server/sources/list-tools';
import { stateReachesEveryInstance } from '@/lib/server/state/shared-state';
import { isTimeZone } from '@/lib/tools/time/time-zone';
import { readDecisions } from './calls/read-decisions';
import { hasInspector, historyTokens } from './describe-deployment';
import { writeInstructions } from './instructions';
import { enableTools } from './offer/enable-tools';
import { offerTools, sumTokens } from './offer/offer-tools';
import type { TurnPlan } from './running/turn-plan';

/** Settles everything that can be refused before the model is called. */
export async function planTurn(
  request: ChatRequest,
  owner: string,
  user?: User,
): Promise<TurnPlan> {
  const { messages, settings = {}, locale = 'en' } = request;
  // Browsers report zones that no database has, such as Etc/Unknown. That must not end the chat.
  const timeZone = request.timeZone && isTimeZone(request.timeZone) ? request.timeZone : 'UTC';
  const model = findModel(settings.model);
  const enable = async () =>
    enableTools(await listTools(user), model, settings.disabledTools, user);
  const { tools, notes, down } = await enable();

  // Room is left for the note that a result may get.
  const resultTokens = Math.min(MAX_RESULT_TOKENS - 200, Math.floor(model.context / 8));
  const holdsData = (name: string) => !tools.get(name)?.holdsNoData;
  const { data, attachments, missing } = await restoreData(messages, {
    owner,
    tokens: resultTokens,
    holdsData,
  });
  if (request.canResend && missing.length > 0)
    throw dataError('data-needed', { detail: missing.join(' ') });

  const history = readHistory(messages, attachments);
  const { question = '', attachments: attached } = history.at(-1) ?? {};
  if (attached?.images.length && !model.takesImages)
    throw dataError('model-takes-no-images', { values: { model: model.id } });
  const room = historyTokens(model) - estimateTokens(notes + (settings.instructions ?? ''));
  const budget = room - sumTokens(offerTools({ model, tools, history, data }));
  const tooLong = lengthError({ question, attachments: attached, steps: [] }, budget);
  if (tooLong) throw tooLong;

  return {
    user,
    model,
    instructions: writeInstructions(timeZone, settings.instructions, notes),
    temperature: settings.temperature,
    tools,
    async addNewTools() {
      for (const [name, tool] of (await enable()).tools) tools.set(name, tool);
    },
    down,
    conversation: request.id,
    data,
    resultTokens,
    history,
    room,
    decisions: readDecisions(messages, tools, user),
    resumable: request.resumable === true && stateReachesEveryInstance(),
    canAnswer: request.canAnswer === true && stateReachesEveryInstance(),
    inspect: request.inspect === true && hasInspector(),
    locale,
    timeZone,
    services: chooseServices(getConfig()),
  };
}
