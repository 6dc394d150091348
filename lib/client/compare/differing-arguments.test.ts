import { expect, test } from 'vitest';
import { differingArguments } from './differing-arguments';

const spec = { schema: { properties: { unit: { default: 'celsius' } } } };

function marks(...columns) {
  const calls = columns.map((inputs, column) =>
    inputs.map((input, at) => ({ id: `${'abc'[column]}${at}`, name: 'tool', spec, input })),
  );
  return Object.fromEntries(differingArguments(calls));
}

test('a differing argument is marked in every column that has it, down to a nested field', () => {
  expect(
    marks(
      [{ city: 'Oslo', range: { from: 1, to: 2 }, tags: ['x'] }],
      [{ city: 'Oslo', range: { from: 1, to: 3 }, tags: ['x', 'y'], days: 3 }],
    ),
  ).toEqual({ a0: ['range.to', 'tags'], b0: ['range.to', 'tags', 'days'] });
});

test('the order of keys and calls, a default and a null are no difference', () => {
  expect(
    marks(
      [{ city: 'Oslo', rows: [{ x: 1, y: 2 }] }, { city: 'Rome' }],
      [
        { city: 'Rome', unit: 'celsius', note: null },
        { rows: [{ y: 2, x: 1 }], city: 'Oslo' },
      ],
      [],
    ),
  ).toEqual({});
});

test('a number differs from its text, and an edit at approval is not the model’s', () => {
  expect(marks([{ id: 1 }], [{ id: '1' }])).toEqual({ a0: ['id'], b0: ['id'] });
  const edited = { id: 'a', name: 'tool', proposed: { yuan: 5 }, input: { yuan: 3 } };
  expect(differingArguments([[edited], [{ id: 'b', name: 'tool', input: { yuan: 5 } }]]).size).toBe(
    0,
  );
});
