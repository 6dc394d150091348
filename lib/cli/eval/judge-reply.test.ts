import { expect, test } from 'vitest';
import { judgeReply } from './judge-reply';
import { matches } from './matches';

test.each([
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
