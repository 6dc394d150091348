import { expect, test } from 'vitest';
import { deployTools } from '@/e2e/support/deploy-tools';
import { awaitsAccessRule, hasSampleCompany, parseConfig } from '@/lib/server/config/config';

const OWN = JSON.stringify({ modules: { own: { path: 'own.ts' } } });

test.each([
  [{}, true, false],
  [{ SAMPLE_COMPANY: 'false' }, false, false],
  [{ INF_OPENAPI_API_KEY: 'key' }, false, true],
  [{ INF_OPENAPI_API_KEY: 'key', SAMPLE_COMPANY: 'true' }, true, true],
  [{ TOOLS_CONFIG: OWN, SAMPLE_COMPANY: 'true' }, false, true],
])('with %j, it is on: %s, and the deployment is closed: %s', (environment, isOn, isClosed) => {
  const config = parseConfig({ TOOLS_CONFIG: '{}', MODELS_CONFIG: '{}', ...environment });
  expect([hasSampleCompany(config), awaitsAccessRule(config)]).toEqual([isOn, isClosed]);
});

async function open() {
  const { call, source } = await deployTools({}, { SAMPLE_COMPANY: 'true' });
  const as = (visitor) => (tool, input) =>
    call(`sample_${tool}`, input, { visitor, timeZone: 'UTC' });
  const { orders } = (await as('one')('list_orders')).output;
  const unrefunded = orders.filter(({ refunded }) => refunded === 0);
  const refund = (input) => as('one')('refund_order', { amount: 1, reason: 'late', ...input });
  return { as, source, orders, unrefunded, refund };
}

test('it is listed as a source, with thousands of orders and every tool labelled', async () => {
  const { source, orders } = await open();
  const { health, tools } = await source('sample');
  expect(health).toBe('up');
  expect(tools.map(({ title }) => title.zh.endsWith('示例数据'))).toEqual([
    true,
    true,
    true,
    true,
    true,
  ]);
  expect(new Set(orders.map(({ order_id }) => order_id)).size).toBe(orders.length);
  expect(orders.length).toBeGreaterThan(4000);
});

test('a refund fits its order, happens once, and changes only its visitor’s copy', async () => {
  const { as, unrefunded, refund } = await open();
  const [{ order_id, amount, date }] = unrefunded;
  expect((await refund({ order_id: 'SO-1' })).problem.code).toBe('no-such-order');
  expect((await refund({ order_id, amount: amount + 0.01 })).problem.code).toBe('refund-too-large');
  expect((await refund({ order_id, amount: 0 })).issues).toContain('amount');

  const twice = await Promise.all([1, 2].map(() => refund({ order_id, amount: 19.99 })));
  expect(twice.map(({ problem }) => problem?.code)).toEqual([undefined, 'already-refunded']);
  const refunded = async (visitor) =>
    (await as(visitor)('list_orders', { to: date })).output.orders.find(
      (order) => order.order_id === order_id,
    ).refunded;
  expect([await refunded('one'), await refunded('other')]).toEqual([19.99, 0]);
});

test('a visitor’s copy is bounded', async () => {
  const { unrefunded, refund } = await open();
  for (const { order_id } of unrefunded.slice(0, 50)) await refund({ order_id });
  const { problem } = await refund({ order_id: unrefunded[50].order_id });
  expect(problem.code).toBe('too-many-refunds');
});
