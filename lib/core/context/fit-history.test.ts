import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from './estimate-tokens';
import { fitHistory } from './fit-history';
import { MAX_RESULT_TOKENS, turnTokens } from './history';
import { resultText } from './read-history';

const text = (most) =>
  fc
    .tuple(fc.constantFrom('长', 'word ', '7'), fc.nat(most))
    .map(([unit, times]) => unit.repeat(times));
const call = fc.record({
  id: fc.uuid(),
  name: fc.constant('tool'),
  input: fc.record({ a: text(3000) }),
  result: text(2000),
});
const turn = fc.record({
  messageId: fc.uuid(),
  question: text(500),
  steps: fc.array(fc.record({ text: text(3000), calls: fc.array(call, { maxLength: 3 }) }), {
    maxLength: 3,
  }),
});
const callsIn = (turns) => turns.flatMap(({ steps }) => steps.flatMap(({ calls }) => calls));

test('what is kept fits, and the person’s words and the newest result go last', () => {
  fc.assert(
    fc.property(
      fc.array(turn, { minLength: 1 }),
      fc.integer({ min: 4000, max: 30_000 }),
      (turns, budget) => {
        const kept = fitHistory(turns, budget);
        expect(kept.length).toBeGreaterThan(0);
        expect(kept.reduce((sum, one) => sum + turnTokens(one), 0)).toBeLessThanOrEqual(budget);
        const earlier = kept.slice(0, -1);
        if (earlier.some(({ steps }) => steps.length > 0)) {
          expect(kept.map(({ question }) => question)).toEqual(
            turns.map(({ question }) => question),
          );
        }
        if (earlier.length > 0) expect(kept.at(-1).steps.at(-1)).toBe(turns.at(-1).steps.at(-1));
        if (callsIn(earlier).length > 0) expect(kept.at(-1)).toBe(turns.at(-1));
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test('a Chinese character counts as more than one token', () => {
  expect(estimateTokens('上海徐汇滨江')).toBeGreaterThan(6);
});

test('a long result is cut for the model, and says so', () => {
  const result = resultText({ rows: '😀'.repeat(50_000) });
  expect(estimateTokens(result)).toBeLessThanOrEqual(MAX_RESULT_TOKENS);
  expect(result).toMatch(/cut/);
  expect(result.isWellFormed()).toBe(true);
});
