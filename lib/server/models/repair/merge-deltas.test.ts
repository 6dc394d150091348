import { afterEach, expect, test, vi } from 'vitest';
import { mergeDeltas } from './merge-deltas';

afterEach(() => vi.useRealTimers());

/** What has been sent by the time that the last of 100 deltas is written. */
function sentAtGapsOf(gapMs) {
  vi.useFakeTimers();
  const sent = [];
  const merged = mergeDeltas((deltas) => sent.push(...deltas.map(({ delta }) => delta)));
  for (let count = 0; count < 100; count++) {
    vi.advanceTimersByTime(gapMs);
    merged.write({ type: 'text', delta: 'x' });
  }
  return sent;
}

test.each([10, 20, 500])('deltas that are %i ms apart each go at once', (gapMs) => {
  expect(sentAtGapsOf(gapMs)).toEqual(Array(100).fill('x'));
});

test('a fast stream goes in one piece every 40 ms, after its first delta', () => {
  expect(sentAtGapsOf(1).map(({ length }) => length)).toEqual([1, 39, 40]);
});
