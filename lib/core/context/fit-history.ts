import { capTokens, estimateTokens } from './estimate-tokens';
import { MAX_RESULT_TOKENS, type PastTurn, turnTokens } from './history';
import { capResult } from './notes';

const SMALLEST_CAP = 40;

/** The newest whole turns that fit, or nothing if even the last can't be made to. */
export function fitHistory(turns: PastTurn[], budget: number): PastTurn[] {
  const last = turns.at(-1);
  if (!last) return [];
  if (turnTokens(last) > budget) return squeeze(last, budget);

  let room = budget;
  const newestDropped = turns.findLastIndex((turn) => {
    room -= turnTokens(turn);
    return room < 0;
  });
  return turns.slice(newestDropped + 1);
}

/** The turn in progress can't be dropped, so its longest pieces are shortened instead. */
function squeeze(turn: PastTurn, budget: number): PastTurn[] {
  for (let cap = MAX_RESULT_TOKENS; cap >= SMALLEST_CAP; cap /= 2) {
    const steps = turn.steps.map(({ text, reasoning = '', calls }) => ({
      reasoning: keepEnd(reasoning, cap),
      text: keepEnd(text, cap),
      calls: calls.map((call) => ({
        ...call,
        input: capInput(call.input, cap),
        result: capResult(call.result, cap),
      })),
    }));
    if (turnTokens({ ...turn, steps }) <= budget) return [{ ...turn, steps }];
  }
  return [];
}

/** An answer is continued from its end, so that is the part to keep. */
function keepEnd(text: string, cap: number): string {
  return estimateTokens(text) <= cap ? text : `…${text.slice(-cap / 2).toWellFormed()}`;
}

function capInput(input: unknown, cap: number): unknown {
  const text = JSON.stringify(input);
  return estimateTokens(text) <= cap ? input : { shortened_arguments: capTokens(text, cap / 2) };
}
