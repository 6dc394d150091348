import { expect, test } from 'vitest';
import { addRow, startEntry, toEntry } from './entry';
import { readForm } from './read-form';
import { blanksOf, childSchema, variantsOf, withoutReferences } from './variants';

const typed = (schema, text) => readForm(schema, { ...startEntry(schema), text });
const keywords = ({ faults }) => faults.map(({ path, keyword }) => `${path} ${keyword}`);
const INT64 = { type: 'integer', format: 'int64', minimum: 0, maximum: 2 ** 63 };

test.each([
  [{ type: 'number' }, '.5', 0.5],
  [{ type: 'number' }, ' ８０。５', 80.5],
  [{ type: 'number' }, '+1.50e3', 1500],
  [{ type: 'number' }, '-0', 0],
  [INT64, '9007199254740991', 9007199254740991],
  [INT64, '9007199254740993', '9007199254740993'],
])('in a field of %j, %j is %j', (schema, text, value) => {
  expect(typed(schema, text)).toMatchObject({ value, faults: [] });
});

test.each([
  [{ type: 'number' }, '0.1234567890123456789', 'exact'],
  [{ type: 'number' }, '9007199254740993', 'exact'],
  [{ type: 'number' }, '1e-999', 'exact'],
  [{ type: 'number' }, '1,000', 'type'],
  [{ type: ['number', 'string'] }, '12x', 'type'],
  [{ type: 'integer', format: 'int32' }, '9007199254740993', 'exact'],
  [INT64, '-9007199254740993', 'type'],
])('in a field of %j, %j is refused rather than changed', (schema, text, keyword) => {
  expect(typed(schema, text).faults[0].keyword).toBe(keyword);
});

test('a union is faulted only in the variant that is shown', () => {
  const variant = (type, field) => ({
    properties: { type: { const: type }, [field]: { type: 'string' } },
    required: ['type', field],
  });
  const schema = { oneOf: [variant('card', 'number'), variant('bank', 'iban')] };
  const reading = readForm(schema, startEntry(schema, 1));
  expect(reading.value).toEqual({ type: 'bank' });
  expect(keywords(reading)).toEqual(['iban required']);
});

test('a blank item, a nameless entry or a repeated key is never sent', () => {
  const list = { type: 'array', items: { type: ['string', 'null'] } };
  const blankItem = { ...startEntry(list), rows: addRow(list, []) };
  expect(keywords(readForm(list, blankItem))).toEqual(['0 required']);

  const map = { additionalProperties: { type: 'string' } };
  const entry = toEntry(map, { a: '1', b: '2' });
  const renamed = (key) => ({ ...entry, rows: entry.rows.with(1, { ...entry.rows[1], key }) });
  expect(keywords(readForm(map, renamed('a')))).toEqual(['a uniqueKeys']);
  expect(keywords(readForm(map, renamed('')))).toEqual([' namedKeys']);
});

test('null and empty text are offered by name, and only where they are allowed', () => {
  const clearable = { anyOf: [{ type: 'object' }, { type: 'string', enum: [''] }] };
  expect(variantsOf(clearable)).toHaveLength(1);
  expect(blanksOf(clearable)).toEqual(['']);
  expect(blanksOf({ type: ['string', 'null'], format: 'date' })).toEqual([null]);
});

test('a date that no picker could show stays text', () => {
  expect(toEntry({ type: 'string' }, '2027-02-28').picker).toBe('date');
  expect(toEntry({ type: 'string' }, '2027-02-30').picker).toBeUndefined();
});

test('a schema that contains itself is drawn, and checked to any depth', () => {
  const node = { properties: { size: { type: 'number' }, next: { $ref: '#/$defs/node' } } };
  const rules = { properties: { first: { $ref: '#/$defs/node' } }, $defs: { node } };
  const schema = withoutReferences(rules);
  const entry = toEntry(schema, { first: { next: { next: { size: 'big' } } } });
  expect(keywords(readForm(schema, entry, rules))).toContain('first/next/next/size type');
  const deep = ['first', 'next', 'next', 'next'].reduce(childSchema, schema);
  expect(Object.keys(deep.properties)).toEqual(['size', 'next']);
});
