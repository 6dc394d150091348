import type { Caller } from '@/lib/core/protocol/user';
import { ConversationData } from '@/lib/server/data/held/conversation-data';
import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { MAX_RESULT_TOKENS } from '@/lib/core/context/history';
import { lengthError } from '@/lib/core/context/history-budget';
import { readHistory } from '@/lib/core/context/read-history';
import { dataError } from '@/lib/core/errors/data';
import type { ChatRequest } from '@/lib/core/protocol/chat-request';
import { readDecisions } from '@/lib/server/approvals/read-decisions';
import { restoreData } from '@/lib/server/data/held/restore-data';
import { findModel } from '@/lib/server/models/catalogue';
import { stateReachesEveryInstance } from '@/lib/server/state/shared-state';
import { listTools } from '@/lib/server/tools/registry';
import { isTimeZone } from '@/lib/tools/time/time-zone';
import { hasInspector, historyTokens } from './describe-deployment';
import { writeInstructions } from './instructions';
import { enableTools } from './offer/enable-tools';
import { offerTools, sumTokens } from './offer/offer-tools';
import type { TurnPlan } from './running/turn-plan';

/** Settles everything that can be refused before the model is called. */
export async function planTurn(request: ChatRequest, caller: Caller): Promise<TurnPlan> {
  const { messages, settings = {}, locale = 'en' } = request;
  // Browsers report zones that no database has, such as Etc/Unknown. That must not end the chat.
  const timeZone = request.timeZone && isTimeZone(request.timeZone) ? request.timeZone : 'UTC';
  const { user } = caller;
  const model = findModel(settings.model);
  const own = request.report ?? request.run;
  // What a person runs doesn't depend on what their model can do.
  const able = own ? { ...model, endpoint: { ...model.endpoint, supportsTools: true } } : model;
  const enable = async () => enableTools(await listTools(user), able, settings.disabledTools, user);
  const { tools, notes, down } = await enable();

  // Room is left for the note that a result may get.
  const resultTokens = Math.min(MAX_RESULT_TOKENS - 200, Math.floor(model.context / 8));
  const data = new ConversationData(caller.visitor, resultTokens);
  const { attachments, missing, named } = await restoreData(
    request,
    data,
    (name) => !tools.get(name)?.holdsNoData,
  );
  if (request.canResend && missing.length > 0)
    throw dataError('data-needed', { detail: missing.join(' ') });

  const history = readHistory(messages, attachments);
  const { question = '', attachments: attached } = history.at(-1) ?? {};
  if (attached?.images.length && !model.takesImages)
    throw dataError('model-takes-no-images', { values: { model: model.id } });
  const room = historyTokens(model) - estimateTokens(notes + (settings.instructions ?? ''));
  const budget = room - sumTokens(offerTools(model, { tools, history, data }));
  const tooLong = lengthError({ question, attachments: attached, steps: [] }, budget);
  if (tooLong && !own) throw tooLong;

  return {
    setup: {
      caller,
      tools,
      data,
      history,
      locale,
      timeZone,
      conversation: request.id,
      keepsData: request.keepsData,
      canAnswer: request.canAnswer === true && stateReachesEveryInstance(),
      async addNewTools() {
        for (const [name, tool] of (await enable()).tools) tools.set(name, tool);
      },
    },
    model,
    instructions: writeInstructions(timeZone, settings.instructions, notes),
    temperature: settings.temperature,
    down,
    files: named,
    room,
    own,
    answersOnly: request.answersOnly,
    decisions: readDecisions(messages, tools, user),
    resumable: request.resumable === true && stateReachesEveryInstance(),
    inspect: request.inspect === true && hasInspector(),
  };
}
