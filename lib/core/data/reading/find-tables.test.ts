import { expect, test } from 'vitest';
import { findTables, replaceTables } from './find-tables';

const typeOf = (cells, name = 'value') =>
  findTables(cells.map((cell) => ({ [name]: cell })))[0].columns[0].type;
const grid = ({ columns }) => Object.fromEntries(columns.map(({ name, cells }) => [name, cells]));

test.each([
  [[1, null, '9007199254740993'], 'integer'],
  [[19.99, 5, '0.10', ''], 'decimal'],
  [[5e-8, 2], 'decimal'],
  [[0.1 + 0.2, 2], 'decimal'],
  [[1 / 3, 2], 'float'],
  [['0.123456789012345678', 2], 'decimal'],
  [[1e300, 2], 'float'],
  [['2026/10/13'], 'date'],
  [['13.10.2026'], 'date'],
  [['13 Oct 2026'], 'date'],
  [['01/02/2026'], 'text'],
  [['007', '120'], 'text'],
  [['1e5'], 'text'],
  [[1, 'n/a'], 'integer'],
  [[1, 'many'], 'text'],
  [[true, null], 'boolean'],
  [['2024-02-29'], 'date'],
  [['2023-02-29'], 'text'],
  [['2024-01-01', '2024-01-01 08:00'], 'timestamp'],
  [['2024-01-01T08:00:00.5+08:00', '2024-01-01T00:00:00Z'], 'instant'],
  [['2024-01-01T08:00:00Z', '2024-01-01T08:00:00'], 'text'],
])('%j is %s', (cells, type) => {
  expect(typeOf(cells)).toBe(type);
});

test.each(['order_id', 'zipCode', '订单号'])('digits in a string under %s stay text', (name) => {
  expect(typeOf(['123'], name)).toBe('text');
});

test('a wrapped list becomes a table, its groups columns, and its own lists a table that joins it', () => {
  const list = [
    { id: 7, ID: 'a', 客户: { 城市: '上海' }, tags: ['x'], items: [{ sku: 'A' }, { sku: 'B' }] },
    { id: 8, items: [] },
  ];
  const result = { code: 0, data: { list, total: 40 } };
  const [orders, items] = findTables(result);
  expect(grid(orders)).toMatchObject({
    id: [7, 8],
    ID_2: ['a', null],
    客户_城市: ['上海', null],
    tags: ['["x"]', null],
  });
  expect(orders).toMatchObject({ path: ['data', 'list'], partial: { total: 40 } });
  expect(grid(items)).toEqual({ parent_id: [7, 7], sku: ['A', 'B'] });
  expect(items.parent).toEqual({ index: 0, column: 'id', childColumn: 'parent_id' });
  expect(replaceTables(result, [orders, items], () => 't1')).toEqual({
    code: 0,
    data: { list: 't1', total: 40 },
  });
});

test.each([
  [{ total_count: 9 }, { total: 9 }],
  [{ meta: { totalItems: '9' } }, { total: 9 }],
  [{ has_more: true }, {}],
  [{ count: 1, next_cursor: 'abc', has_more: true }, {}],
  [{ pageInfo: { endCursor: 'abc', hasNextPage: false } }, undefined],
  [{ total: 1, next: null }, undefined],
  [{ total: 250, currency: 'CNY' }, { unproved: true }],
  [{ total: 250, tax: 20, currency: 'CNY' }, undefined],
  [{ scroll_id: 'abc' }, { unproved: true }],
  [{ _links: { next: { href: '/list?page=2' } } }, {}],
])('one row beside %j is partial: %j', (wrapper, partial) => {
  expect(findTables({ ...wrapper, items: [{ a: 1 }] })[0].partial).toEqual(partial);
});
