import { expect, test } from 'vitest';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { outlineTools } from './outline';

const tool = (source, name, description, tags = []) => ({
  spec: { name: `${source}_${name}`, title: name },
  description,
  source: source && { name: source, tags },
  get parameters() {
    throw new Error('Reading the parameters is slow');
  },
});
const TOOLS = [
  tool(undefined, 'calculate', 'A built-in tool'),
  tool('hub', 'a', 'Lists pull requests', ['pulls']),
  tool('hub', 'b', 'Lists issues', ['issues']),
  tool('hub', 'c', 'Closes an issue', ['issues']),
  tool('erp', 'getStockOfOrder', '查询库存\nGET /stock', ['default']),
  tool('erp', 'delete_order', '删除订单\nDELETE /order', ['default']),
];

test('each source has its size, its language, and its tags or else the words of its names', () => {
  expect(outlineTools(TOOLS, 200).split('\n')).toEqual([
    '- hub (3 tools, search in English): issues, pulls',
    '- erp (2 tools, search in Chinese): order, stock',
  ]);
});

test('a catalogue in two languages names both', () => {
  const mixed = [...TOOLS, tool('erp', 'ship', 'Ships an order')];
  expect(outlineTools(mixed, 200)).toContain('erp (3 tools, search in Chinese and English)');
});

test('the outline keeps to any limit, and the sources share the room', () => {
  const outlines = Array.from({ length: 70 }, (_, limit) => outlineTools(TOOLS, limit));
  expect(outlines.filter((text, limit) => estimateTokens(text) > limit)).toEqual([]);
  expect(outlines.find((text) => text.includes('pulls'))).toContain('order');
});
