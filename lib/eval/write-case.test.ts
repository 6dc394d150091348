import { expect, test } from 'vitest';
import { testableCalls } from './write-case';

const input = { title: 'Launch' };

test.each([
  ['an edited call', '{"title": "Review"}', 'approval', { title: 'Review' }],
  ['an approved call that does not parse', '{}{"title": "Review"}', 'approval', {}],
  [
    'an approved call that was encoded twice',
    JSON.stringify('{"title": "Review"}'),
    'approval',
    {},
  ],
  ['a repaired call that nobody could edit', '{}{"title": "Launch"}', undefined, input],
])('%s is saved with no word of a person’s', (_, written, approvalId, expected) => {
  const corrected = JSON.stringify(input);
  const call = { kind: 'call', step: 0, times: { ran: 1 }, written, input, corrected, approvalId };
  expect(testableCalls({ parts: [call] }).map((saved) => saved.input)).toEqual([expected]);
});
