import { expect, test } from 'vitest';
import { branchThrough, messagesUpTo } from './branches';

/** "b<a" is the message b, whose parent is a. */
const tree = (text) => text.split(' ').map((pair) => ({ id: pair[0], parentId: pair[2] ?? null }));
const ids = (messages) => messages.map(({ id }) => id).join('');
const shown = (messages, id) => ids(branchThrough(messages, id).map(({ message }) => message));
const forked = tree('a b<a c<b d<a e<b');

test('a branch runs through the chosen message, and on to where it last went on below it', () => {
  expect(['a', 'b', 'c', 'unknown'].map((id) => shown(forked, id))).toEqual([
    'abe',
    'abe',
    'abc',
    'abe',
  ]);
});

test('each step lists its versions, oldest first', () => {
  expect(branchThrough(forked, 'c').map(({ versions }) => ids(versions))).toEqual([
    'a',
    'bd',
    'ce',
  ]);
});

test('a message whose parent is lost, or comes after it, follows the one before it', () => {
  expect(shown(tree('a b<x c<b'), 'c')).toBe('abc');
  expect(shown(tree('a<b b<a'), 'a')).toBe('ab');
});

test('the history of a message ends with it', () => {
  expect(ids(messagesUpTo(forked, 'b'))).toBe('ab');
});
