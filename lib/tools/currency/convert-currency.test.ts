import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { startFrankfurter } from '@/e2e/servers/frankfurter';
import { callTool } from '@/e2e/support/call-tool';

const service = await startFrankfurter();
beforeEach(() => {
  Object.assign(service, { requests: [], intercept: undefined });
});
afterAll(() => service.close());

async function convert(input, env = service.env) {
  vi.resetModules();
  vi.stubEnv('INF_OPENAPI_API_KEY', '');
  vi.stubEnv('FRANKFURTER_URL', env.FRANKFURTER_URL ?? '');
  const { convertCurrency } = await import('./convert-currency');
  return callTool(convertCurrency, { amount: 25, from: 'USD', to: 'CNY', ...input });
}

test('converts exactly, rounds to the smallest unit and gives the rate’s date', async () => {
  expect((await convert({ from: 'usd', to: 'RMB', date: null })).forModel).toMatchObject({
    source: 'Frankfurter',
    rate: 7.1234,
    date: '2026-03-06',
    converted: '178.09',
  });
  const { output } = await convert({ amount: 0.99, to: 'JPY', date: '2020-01-02' });
  expect(output).toMatchObject({ converted: '149', date: '2020-01-02' });
});

test.each([
  [{ amount: 10_000_000, from: 'VND', to: 'CNY' }, '2747.13'],
  [{ amount: 7_123_400, from: 'CNY', to: 'USD' }, '1000000.00'],
  [{ amount: 72_000, from: 'CNY', to: 'USD' }, '10000.00', {}],
  [{ amount: 1.4e9, from: 'KRW', to: 'GBP' }, '800000.00', {}],
])('%o loses nothing to a rounded rate', async (input, converted, env = service.env) => {
  expect((await convert(input, env)).output).toMatchObject({ converted });
});

test.each([
  ['unknown-currency', { to: 'ABC' }],
  ['no-rate', { date: '1900-01-01' }],
  ['rates-unreachable', {}, ({ reply }) => reply(503, {})],
  ['rates-unreachable', {}, ({ response }) => response.destroy()],
  ['rates-unreadable', {}, ({ reply }) => reply(200, { rate: null })],
])('%s is an error, never a sample rate', async (code, input, intercept) => {
  service.intercept = intercept;
  await expect(convert(input)).rejects.toMatchObject({ code });
});

test.each([{ to: '../' }, { to: 'USD' }, { date: '2026-02-30' }, { amount: 1e300 }])(
  '%o is refused before any request',
  async (input) => {
    await expect(convert(input)).rejects.toThrow('must');
    expect(service.requests).toEqual([]);
  },
);

test('the demo model’s rates are labelled as samples and have no date', async () => {
  const { output, forModel } = await convert({}, {});
  expect(output).toMatchObject({ source: 'sample', converted: '180.00' });
  expect(output.date).toBeUndefined();
  expect(forModel.source).toContain('Sample data');
});
