import { CALL_FOR_EACH } from '@/lib/core/protocol/limits';
import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { fitHistory } from '@/lib/core/context/fit-history';
import { type PastTurn, turnTokens } from '@/lib/core/context/history';
import { writeCatalogue } from '@/lib/server/data/held/catalogue';
import { offerTools, sumTokens } from '../offer/offer-tools';
import type { TurnPlan } from '../running/turn-plan';
import { extraRoom, recordCount } from './calibration';

/** What a chat template writes around the tools and the messages. */
export const TEMPLATE_TOKENS = 400;
/** Covers the wording around questions whose answers are left out. */
const NOTE_TOKENS = 150;

const sumTurns = (turns: PastTurn[]) => turns.reduce((sum, turn) => sum + turnTokens(turn), 0);

export type FittedStep = ReturnType<typeof fitStep>;

/** The tools and as much history as fit the next request. `limit` holds it below what the model has refused. */
export function fitStep({ model, setup, instructions, room }: TurnPlan, limit = Infinity) {
  const { history, data, tools, caller, conversation } = setup;
  const offered = offerTools(model, setup);
  const key = `${caller.visitor} ${conversation ?? history[0]?.messageId} ${model.id}`;
  const whole = sumTurns(history);
  const extra = extraRoom(key, model.context - model.maxOutput, whole);
  const budget = Math.min(limit, room + extra - sumTokens(offered));

  const question = turnTokens({ question: '', ...history.at(-1), steps: [] });
  const forCatalogue = data.isEmpty ? 0 : Math.min(model.context / 8, (budget - question) / 4);
  const fitted =
    whole <= budget
      ? history
      : fitHistory(history, Math.max(question, budget - forCatalogue - NOTE_TOKENS), {
          stride: Math.ceil(room / 5),
          mayChange: ({ name, input }) =>
            tools.get(name === CALL_FOR_EACH ? Object(input).tool : name)?.approval !== undefined,
        });
  const isShortened = (turn: PastTurn, at: number) =>
    turn !== history[at + history.length - fitted.length];
  const firstWhole = fitted.slice(0, -1).findLastIndex(isShortened) + 1;
  // Here it changes nothing that earlier requests began with.
  const visible = fitted.map((turn, at) =>
    fitted !== history && at === firstWhole
      ? withPreface(turn, writeCatalogue(data, fitted, forCatalogue))
      : turn,
  );

  const historyTokens = sumTurns(visible);
  const promptTokens =
    TEMPLATE_TOKENS + estimateTokens(instructions) + sumTokens(offered) + historyTokens;
  return {
    tools: offered.map(({ tool }) => tool),
    visible,
    /** The first turn from which the model sees everything, if it doesn't see all of those before. */
    firstWhole: firstWhole > 0 || fitted.length < history.length ? fitted[firstWhole] : undefined,
    isSqueezed: fitted.at(-1) !== history.at(-1),
    question,
    historyTokens,
    promptTokens,
    calibrate: (counted: number) =>
      recordCount(key, { estimated: promptTokens, counted, history: whole }),
  };
}

function withPreface(turn: PastTurn, preface: string): PastTurn {
  const { description = '', images = [] } = turn.attachments ?? {};
  return { ...turn, attachments: { description: preface + description, images } };
}
