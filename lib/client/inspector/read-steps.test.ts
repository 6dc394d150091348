import { expect, test } from 'vitest';
import { readSteps } from './read-steps';

test('a silence in the middle of a response is on the timeline', () => {
  const say = (at) => ({ type: 'text-delta', id: 'a', delta: 'word ', at });
  const [{ spans }] = readSteps([{ type: 'start-step', at: 0 }, say(2000), say(2100), say(9000)]);
  expect(spans.filter(({ phase }) => phase === 'stalled')).toMatchObject([
    { from: 2100, to: 9000 },
  ]);
});
