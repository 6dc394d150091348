import { expect, test } from 'vitest';
import { describeFaults, findFaults } from './validate';

const schema = {
  type: 'object',
  properties: {
    id: { type: 'integer' },
    code: { type: 'string', pattern: '^\\d\\_\\d$' },
    address: {
      type: 'object',
      properties: { 城市: { type: 'string', minLength: 2 } },
      required: ['城市'],
    },
  },
  additionalProperties: false,
};

test.each([
  [{ id: '9007199254740993', code: '1_2' }, []],
  [{ id: 2 ** 60 }, [{ path: 'id', keyword: 'exact' }]],
  [{ code: '12' }, [{ path: 'code', keyword: 'pattern' }]],
  [{ address: {} }, [{ path: 'address/城市', keyword: 'required' }]],
  [{ address: { 城市: '京' } }, [{ path: 'address/城市', keyword: 'minLength', rule: '2' }]],
  [{ other: 1 }, [{ path: 'other', keyword: 'false' }]],
])('the form and the server find the same faults in %j', (input, faults) => {
  expect(findFaults(schema, input)).toMatchObject(faults);
  expect(describeFaults(schema, input)?.split('\n') ?? []).toHaveLength(faults.length);
});

test.each([
  ['2026-11-01T09:00:00.5+08:00', true],
  ['2026-11-01 09:00:00', true],
  ['2026-11-01T09:00', true],
  ['2026-11-01', true],
  ['2026-02-30 09:00:00', false],
  ['2026-11-01 25:00', false],
  ['tomorrow', false],
])('%s is a date-time: %s', (text, isValid) => {
  expect(findFaults({ type: 'string', format: 'date-time' }, text)).toHaveLength(isValid ? 0 : 1);
});
