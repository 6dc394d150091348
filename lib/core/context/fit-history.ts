import { capTokens, estimateTokens } from './estimate-tokens';
import type { PastCall } from './history';
import { MAX_RESULT_TOKENS, type PastStep, type PastTurn, turnTokens } from './history';
import { capResult } from './notes';

interface Fitting {
  /** Old turns are shortened by this much at a time, so that a request starts as the last one did. */
  stride?: number;
  /** The model goes on knowing of such a call for as long as it has that turn's answer. */
  mayChange?(call: PastCall): boolean;
}

type Shorten = (turn: PastTurn) => PastTurn | undefined;

const CAPS = [MAX_RESULT_TOKENS / 4, MAX_RESULT_TOKENS / 16, 40];
const LONG_QUESTION = 300;

/**
 * The history within `budget`, or nothing if even its last turn can't be made to fit. Old tool traffic
 * goes first, then old answers, and the person's words last. A turn that is whole is the same object.
 */
export function fitHistory(
  history: PastTurn[],
  budget: number,
  { stride = 1, mayChange = () => false }: Fitting = {},
): PastTurn[] {
  const turns: (PastTurn | undefined)[] = [...history];
  const sizes = history.map(turnTokens);
  let excess = sizes.reduce((sum, size) => sum + size, -budget);
  const spare = Math.ceil(excess / stride) * stride - excess;
  const now = turns.length - 1;

  function apply(shorten: Shorten, from: number, to: number) {
    if (excess <= 0) return;
    for (let at = Math.max(from, 0); at < to && excess + (at < now - 1 ? spare : 0) > 0; at++) {
      const turn = turns[at] && shorten(turns[at] as PastTurn);
      const size = turn ? turnTokens(turn) : 0;
      if (size >= Number(sizes[at])) continue;
      excess -= Number(sizes[at]) - size;
      [turns[at], sizes[at]] = [turn, size];
    }
  }
  const applyNow = (change: (steps: PastStep[]) => PastStep[]) =>
    apply((turn) => ({ ...turn, steps: change(turn.steps) }), now, now + 1);

  apply((turn) => withoutCalls(turn, mayChange), 0, now);
  apply(withFilesNamed, 0, now);
  apply(withoutAnswer, 0, now - 1);
  for (const cap of CAPS) {
    applyNow((steps) =>
      steps.map((step, at) => (at < steps.length - 1 ? squeeze(step, cap) : step)),
    );
  }
  apply(withoutAnswer, now - 1, now);
  apply((turn) => ({ ...turn, question: capTokens(turn.question, LONG_QUESTION) }), 0, now);
  apply(() => undefined, 0, now);
  const newest = history[now]?.steps.at(-1);
  applyNow((steps) => steps.filter((step) => step === newest || step.calls.some(mayChange)));
  for (const cap of [MAX_RESULT_TOKENS / 2, ...CAPS]) {
    applyNow((steps) => steps.map((step) => squeeze(step, cap)));
  }
  return excess > 0 ? [] : turns.filter((turn) => turn !== undefined);
}

function withoutCalls(turn: PastTurn, mayChange: (call: PastCall) => boolean): PastTurn {
  const steps = turn.steps.flatMap(({ text, calls }): PastStep | [] => {
    if (calls.length === 0) return { text, calls };
    const changes = calls.filter(mayChange);
    return changes.length > 0 ? squeeze({ text: '', calls: changes }, 150) : [];
  });
  return { ...turn, steps, wasAnswered: turn.steps.length > 0 };
}

const withoutAnswer: Shorten = (turn) => ({
  ...turn,
  steps: [],
  wasAnswered: turn.wasAnswered ?? turn.steps.length > 0,
});

function withFilesNamed(turn: PastTurn): PastTurn {
  const names = turn.attachments?.description.match(/^The user attached "(\\.|[^"])*"\./gm);
  return names
    ? { ...turn, attachments: { description: `${names.join(' ')}\n\n`, images: [] } }
    : turn;
}

function squeeze({ text, reasoning = '', calls }: PastStep, cap: number): PastStep {
  return {
    reasoning: keepEnd(reasoning, cap),
    text: keepEnd(text, cap),
    calls: calls.map((call) => ({
      ...call,
      input: capInput(call.input, cap),
      result: capResult(call.result, cap),
    })),
  };
}

/** An answer is continued from its end, so that is the part to keep. */
function keepEnd(text: string, cap: number): string {
  return estimateTokens(text) <= cap ? text : `…${text.slice(-cap / 2).toWellFormed()}`;
}

function capInput(input: unknown, cap: number): unknown {
  const text = JSON.stringify(input);
  return estimateTokens(text) <= cap ? input : { shortened_arguments: capTokens(text, cap / 2) };
}
