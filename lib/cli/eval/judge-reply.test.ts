import { expect, test } from 'vitest';
import { judgeReply } from './judge-reply';
import { holds, matches } from './matches';

test.each([
  ['The total is −500.', 500, false],
  ['The total is -¥500.', -500, true],
  ['That is a loss of 500.', -500, true],
  ['It came to 500.', -500, false],
  ['3-500 units', 500, true],
  ['共 1,234.50 元', 1234.5, true],
])('the answer “%s” holds %d: %s', (text, number, is) => expect(holds(text, number)).toBe(is));

test.each([
  ['1234.50', 1234.5, true],
  ['007', 7, false],
  [{ a: 'USD', b: 2026 }, { a: ' usd', b: '2026', c: 1 }, true],
  [{ a: 0 }, {}, false],
  [{ a: null }, {}, true],
  [{ a: 'x' }, { a: ['x'] }, false],
  [[{ value: 1 }], [{ value: 1 }, { value: 2 }], false],
  [{ $contains: '上海' }, '上海市', true],
  [{ $contains: '上海' }, undefined, false],
  [{ $contains: { value: 2 } }, [{ value: 1 }, { value: 2 }], true],
  [{ $oneOf: ['a', { $contains: 'b' }] }, 'abc', true],
  [{ $oneOf: ['a', 'b'] }, 'c', false],
])('%j matches %j: %s', (expected, actual, outcome) => {
  expect(matches(expected, actual)).toBe(outcome);
});

const replyOf = (...places) => ({
  parts: places.map((place) => ({ kind: 'call', name: 'w', input: { place }, times: { ran: 1 } })),
});
const any = { tool: 'w' };
const inOslo = { tool: 'w', args: { place: 'Oslo' } };

test('calls are paired one to one, in any order', () => {
  expect(judgeReply([any, inOslo], replyOf('Oslo', 'Rome'))).toEqual([]);
  expect(judgeReply([{ ...any, optional: true }, inOslo], replyOf('Oslo'))).toEqual([]);
  expect(judgeReply([inOslo], replyOf('Oslo', 'Oslo'))).toEqual(['wrong call: w {"place":"Oslo"}']);
  expect(judgeReply([inOslo, any], replyOf('Oslo'))).toEqual(['missing call: w {}']);
});
