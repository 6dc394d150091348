import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { shortenSchema } from './shorten-schema';

const tokensOf = (schema) => estimateTokens(JSON.stringify(schema));
const text = (description) => ({ type: 'string', description });
const MORE = ' This goes on at length.'.repeat(30);
const PAYMENT = {
  type: 'object',
  properties: {
    note: text(`Shown on the receipt of the payer.${MORE}`),
    mode: { type: 'string', enum: ['live', 'test'] },
    currency: { type: 'string', enum: Array.from({ length: 150 }, (_, at) => `c${at}`) },
    shipping: { type: 'object', properties: { city: text(MORE), street: text(MORE) } },
    amount: { type: 'integer', minimum: 1, description: `In the smallest unit of money.${MORE}` },
  },
  required: ['amount'],
  additionalProperties: false,
};

test('a schema that fits is unchanged', () => {
  expect(shortenSchema(PAYMENT, tokensOf(PAYMENT))).toBe(PAYMENT);
});

test('descriptions and long enums are cut before any field', () => {
  const { properties } = shortenSchema(PAYMENT, 330);
  expect(properties.note.description).toMatch(/^Shown on the receipt of the payer\..{0,400}$/);
  expect(properties.mode.enum).toEqual(['live', 'test']);
  expect(properties.currency).toEqual(text('Such as ["c0","c1","c2","c3"].'));
  expect(properties.shipping.properties).toHaveProperty('street');
});

test('with little room, required fields stay and the others are only named', () => {
  expect(shortenSchema(PAYMENT, 90)).toEqual({
    type: 'object',
    description: 'Other fields: note, mode, currency, shipping',
    properties: { amount: { type: 'integer' } },
    required: ['amount'],
  });
});

const name = fc.constantFrom('a', 'b', '名"称');
const some = (shape) => fc.record(shape, { requiredKeys: [], noNullPrototype: true });
const rarely = (arbitrary) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, { arbitrary, weight: 1 });
const value = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(0, 1, 'a', null),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(name, tie('value'), { noNullPrototype: true }),
  ),
})).value;
const { full } = fc.letrec((tie) => {
  const list = fc.array(tie('schema'), { minLength: 1, maxLength: 2 });
  const leaf = {
    type: rarely(fc.constantFrom('object', 'array', 'string', 'integer')),
    description: fc.constantFrom('Short.', MORE, '很长的"说明"\n😀'.repeat(20)),
    enum: rarely(fc.subarray([0, 1, 'a', null, ...'bcdefghijklmnopq'], { minLength: 1 })),
  };
  return {
    schema: fc.oneof({ maxDepth: 2 }, some(leaf), tie('full')),
    full: some({
      ...leaf,
      properties: fc.dictionary(name, tie('schema')),
      required: rarely(fc.uniqueArray(name)),
      additionalProperties: fc.oneof(fc.boolean(), tie('schema')),
      patternProperties: rarely(fc.constant({ '^a': {} })),
      items: tie('schema'),
      not: rarely(tie('schema')),
      ...Object.fromEntries(
        ['anyOf', 'oneOf', 'allOf', 'prefixItems'].map((key) => [key, rarely(list)]),
      ),
    }).map((schema) => JSON.parse(JSON.stringify(schema))),
  };
});

test('any schema keeps to the limit, and still allows all that it allowed', () => {
  const allows = (schema, input) => new Validator(schema, '2020-12').validate(input).valid;
  const inputs = fc.array(value, { minLength: 10 });
  fc.assert(
    fc.property(full, fc.integer({ min: 2, max: 1500 }), inputs, (schema, limit, tried) => {
      const short = shortenSchema(schema, limit);
      expect(tokensOf(short)).toBeLessThanOrEqual(limit);
      expect(tried.filter((input) => allows(schema, input) && !allows(short, input))).toEqual([]);
    }),
    { seed: 1, numRuns: 150 },
  );
});
