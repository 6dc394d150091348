import { expect, test } from 'vitest';
import { standingOf } from './standings';

const reply = (costCny, status = 'done') => ({ status, parts: [], usage: { costCny } });
const cheapest = (...all) => all.findIndex((one) => standingOf(one, all, 'cost').isLowest);

test.each([
  ['the lowest of those that finished', [reply(2), reply(1), reply(0.1, 'failed')], 1],
  ['a model that is priced at nothing', [reply(0), reply(1)], 0],
  ['none while one is still answering', [reply(2), reply(1), reply(3, 'streaming')], -1],
  ['none beside an unknown price', [reply(2), reply(1), reply(undefined)], -1],
  [
    'not one whose call was declined',
    [reply(2), reply(3), { ...reply(1), parts: [{ kind: 'call', state: 'denied' }] }],
    0,
  ],
  ['none in a tie', [reply(1), reply(1)], -1],
  ['none without a rival', [reply(1), reply(2, 'stopped')], -1],
])('the cheapest is %s', (_, all, index) => expect(cheapest(...all)).toBe(index));
