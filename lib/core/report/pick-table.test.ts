import { expect, test } from 'vitest';
import { pickTable } from './pick-table';

const ROWS = [{ fee: 1 }];

test.each([
  [{ items: [], refunds: ROWS }, ['refunds'], 'items', 'empty'],
  [{ items: [], refunds: ROWS }, ['refunds'], undefined, 'unclear'],
  [{ refunds: ROWS, items: ROWS }, ['refunds', 'items'], 'items', 1],
  [{ errors: [], items: ROWS }, ['items'], undefined, 0],
  [{ refunds: ROWS }, ['refunds'], 'items', undefined],
  [[], [], undefined, 'empty'],
])('of %j with the tables %j, %s is %s', (output, paths, from, picked) => {
  expect(pickTable(output, paths, from)).toBe(picked);
});
