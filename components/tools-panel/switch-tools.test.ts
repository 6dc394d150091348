import { expect, test } from 'vitest';
import { chatSettings } from '@/lib/core/protocol/chat-request';
import { countOn, switchState, switchTools } from './switch-tools';

function sourceOf(name, toolCount, kind = 'openapi') {
  const tools = Array.from({ length: toolCount }, (_, at) => ({ name: `${name}_${at}` }));
  return { name, kind, toolCount, tools };
}

const source = sourceOf('api', 4000);
const first = { source, tools: source.tools.slice(0, 1) };
const flip = (disabled, selection, on) => switchTools(new Set(disabled), [selection], on);
const stateOf = (disabled, ...selections) => switchState(new Set(disabled), selections);

test('a whole source is one entry, and entries of other sources stay', () => {
  const off = flip(['gone_1', 'api_0'], { source }, false);
  expect(off).toEqual(['gone_1', 'api/*']);
  expect([stateOf(off, { source }), stateOf(off, first)]).toEqual([false, false]);
  expect(flip(off, { source }, true)).toEqual(['gone_1']);
});

test('one tool of a source that is off comes on alone, in settings that can be sent', () => {
  const disabledTools = flip(['api/*'], first, true);
  expect(countOn(new Set(disabledTools), { source })).toBe(1);
  expect(stateOf(disabledTools, first)).toBe(true);
  expect(stateOf(disabledTools, { source })).toBe('mixed');
  expect(chatSettings.parse({ disabledTools }).disabledTools).toHaveLength(3999);
  expect(flip(disabledTools, { source }, true)).toEqual([]);
});

test('built-in tools are switched by name, and a source that is down as a whole', () => {
  const builtIn = { source: sourceOf('', 2, 'built-in') };
  expect(flip([], builtIn, false)).toEqual(['_0', '_1']);
  expect(stateOf(['_0', '_1'], builtIn, first)).toBe('mixed');
  const down = { source: sourceOf('down', 0) };
  expect([stateOf([], down), stateOf(flip([], down, false), down)]).toEqual([true, false]);
});
