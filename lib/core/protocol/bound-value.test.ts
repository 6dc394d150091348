import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundValue } from './bound-value';

test('a value is said to be cut exactly when it differs', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.nat(20), (whole, values) => {
      const { value, isCut } = boundValue(whole, values);
      expect(isCut).toBe(JSON.stringify(value) !== JSON.stringify(whole));
    }),
    { seed: 1 },
  );
});

test('a huge text leaves room for the fields after it', () => {
  const { value } = boundValue({ log: 'x'.repeat(2e6), total: 7, note: 'kept' }, 600, 1000);
  expect(value).toEqual({ log: `${'x'.repeat(999)}…`, total: 7, note: 'kept' });
});

test('a share keeps a large image whole, with the text beside it', () => {
  const result = { result: 'A map', images: [`data:image/png;base64,${'A'.repeat(2.2e6)}`] };
  expect(boundValue(result)).toEqual({ value: result, isCut: false });
});
