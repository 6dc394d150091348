import { expect, test } from 'vitest';
import { Events } from '@/e2e/support/visitor';
import { sharedState } from '@/lib/server/state/shared-state';
import { LAST_FRAME, toFrame } from '../running/frames';
import { followTurn } from './follow-turn';
import { turnKeys } from './turn-keys';

const word = (delta) => toFrame({ type: 'text-delta', id: 't', delta, at: 0 });

test.each([
  ['a gap ends it as interrupted', [`0\n${word('A')}`, `2\n${word('C')}${LAST_FRAME}`], 0, 'A', 1],
  ['so does a lost start', [`2\n${word('C')}${LAST_FRAME}`], 1, '', 1],
  ['a lost start that the reader has is no gap', [`2\n${word('C')}${LAST_FRAME}`], 2, 'C', 0],
  [
    'a batch written twice counts once',
    [`0\n${word('A')}`, `0\n${word('A')}`, `1\n${LAST_FRAME}`],
    0,
    'A',
    0,
  ],
])('%s', async (id, batches, skip, text, interruptions) => {
  for (const batch of batches)
    await (await sharedState()).append(turnKeys('me', id).frames, batch, 60_000);
  const events = await new Events(
    await followTurn('me', id, skip, new AbortController().signal),
  ).toEnd();
  expect(events.text).toBe(text);
  expect(events.of('abort')).toHaveLength(interruptions);
});
