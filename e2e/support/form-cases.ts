import fc from 'fast-check';
import { addRow, rowSchema, shapeOf, startEntry, unsetEntry } from '@/lib/core/schema/form/entry';
import { accepts, blanksOf, declares, variantsOf } from '@/lib/core/schema/form/variants';

const plain = (value) => JSON.parse(JSON.stringify(value));
const words = fc.constantFrom('', 'a', ' 上海 ', 'null', '12', 'two\nlines', '"{}"');
const keys = fc.constantFrom('a', 'b', '名', 'x/y', 'toString', '7');
const days = fc.integer({ min: 10, max: 28 }).map((day) => `2027-02-${day}`);
const longs = fc.bigInt({ min: 10n ** 17n, max: 2n ** 63n - 1n }).map(String);

const scalars = fc.constantFrom(
  { schema: { type: 'string' }, values: words },
  { schema: { type: 'boolean', default: true }, values: fc.boolean() },
  {
    schema: { type: 'number', default: 7 },
    values: fc.integer({ min: -150, max: 150 }).map((n) => n / 100),
  },
  { schema: { type: 'integer', format: 'int64' }, values: fc.oneof(fc.integer(), longs) },
  { schema: { type: 'string', format: 'date' }, values: days },
  { schema: { enum: ['x', 1, '1', '', null] }, values: fc.constantFrom('x', 1, '1', '', null) },
  { schema: { type: ['string', 'null'] }, values: fc.option(words) },
  { schema: {}, values: fc.constantFrom(1, '1', false, null, [], { a: [{ b: 0.5 }] }) },
);

function objectOf(fields) {
  const required = fields.filter(([, , isRequired]) => isRequired).map(([key]) => key);
  const each = (part) => Object.fromEntries(fields.map(([key, field]) => [key, field[part]]));
  return {
    schema: { type: 'object', properties: each('schema'), required },
    values: fc.record(each('values'), { requiredKeys: required }).map(plain),
  };
}

const tagged = (tag, field) =>
  objectOf([
    ['type', { schema: { const: tag }, values: fc.constant(tag) }, true],
    ['a', field, true],
  ]);

const unionOf = (keyword, branches) => ({
  schema: { [keyword]: branches.map(({ schema }) => schema) },
  values: fc.oneof(...branches.map(({ values }) => values)),
});

/** The schema of an object, with an arbitrary of the values that it accepts. */
export const formCases = fc.letrec((tie) => ({
  object: fc
    .uniqueArray(fc.tuple(keys, tie('field'), fc.boolean()), {
      minLength: 1,
      maxLength: 4,
      selector: ([key]) => key,
    })
    .map(objectOf),
  field: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: scalars, weight: 4 },
    tie('object'),
    tie('field').map(({ schema, values }) => ({
      schema: { type: 'array', items: schema },
      values: fc.array(values, { maxLength: 3 }),
    })),
    tie('field').map(({ schema, values }) => ({
      schema: { type: 'object', additionalProperties: schema },
      values: fc.dictionary(keys, values, { maxKeys: 3 }).map(plain),
    })),
    tie('field').map((field) =>
      unionOf('anyOf', [field, { schema: { type: 'null' }, values: fc.constant(null) }]),
    ),
    fc.tuple(tie('field'), tie('field')).map((branches) => unionOf('anyOf', branches)),
    fc
      .tuple(tie('field'), tie('field'))
      .map(([one, other]) => unionOf('oneOf', [tagged('p', one), tagged('q', other)])),
  ),
})).object;

/** Edits `entry` until it shows `wish`, as a person would: with only what the form offers. */
export function fillIn(schema, entry, wish) {
  if (wish === undefined) return unsetEntry(schema);
  if (blanksOf(schema).includes(wish)) return { kind: 'blank', variant: 0, value: wish };

  const variant = variantsOf(schema).findIndex((one) => accepts(one.schema, wish));
  const isReady = entry.variant === variant && (entry.rows || 'text' in entry);
  const shown = isReady ? entry : startEntry(schema, variant);
  if (shown.kind === 'choice') return { ...shown, value: wish };
  if (shown.kind === 'text') return { ...shown, text: wish };
  if (shown.kind === 'number') return { ...shown, text: String(wish).replace(/^(-?)0\./, '$1.') };

  const shape = shapeOf(schema, shown);
  const wanted = new Map(Array.isArray(wish) ? wish.entries() : Object.entries(wish));
  const keyOf = (row, index) => row.key ?? index;
  let rows = shown.rows.filter(
    (row, index) => wanted.has(keyOf(row, index)) || (row.key && !row.ownKey),
  );
  for (const key of wanted.keys()) {
    if (rows.map(keyOf).includes(key)) continue;
    rows = addRow(shape, rows, shown.kind === 'list' ? {} : { key, ownKey: !declares(shape, key) });
  }
  const filled = rows.map((row, index) => ({
    ...row,
    entry: fillIn(rowSchema(shape, row, index), row.entry, wanted.get(keyOf(row, index))),
  }));
  return { ...shown, rows: filled };
}
