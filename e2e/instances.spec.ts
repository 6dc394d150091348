import { Redis } from 'ioredis';
import { startRedis } from './servers/redis';
import { startShop } from './servers/shop';
import { proposeRefund, REFUND } from './support/approvals';
import { NO_LIMITS, startApp } from './support/start-app';
import { test as base, expect } from './support/test';
import { Events, Visitor } from './support/visitor';

const test = base.extend({
  baseURL: undefined,
  redis: async ({ own }, use) => use(await own(startRedis())),
  shop: async ({ own }, use) => use(await own(startShop())),
  /** Starts two real processes on one Redis, and gives one visitor at each. */
  startPair: ({ own, infly, redis, shop }, use) =>
    use(async (settings) => {
      const env = {
        ...infly.env,
        ...shop.env,
        ...NO_LIMITS,
        PUBLIC_ACCESS: 'true',
        REDIS_URL: redis.url,
        ...settings,
      };
      const [a, b] = await Promise.all([own(startApp(env)), own(startApp(env))]);
      for (const app of [a, b]) await expect.poll(app.log).toContain('tool-source-up');
      const atA = new Visitor(a.url);
      return { a, b, atA, atB: atA.at(b.url) };
    }),
});

/** Starts a resumable turn, reads its first words and hangs up. */
async function leaveTurn(visitor, infly, messages = 'Hi') {
  const events = await visitor.start(messages, { resumable: true });
  const { id } = (await events.until('data-turn')).data;
  const model = (await infly.next()).text('One ');
  await events.until('text-delta');
  await events.disconnect();
  return { model, id, path: `/api/turns/${id}?after=${events.all.length}` };
}

async function answered(visitor, infly) {
  const events = await visitor.start('Hi');
  (await infly.next()).text('Hello.').finish();
  return (await events.toEnd()).text;
}

test('another instance picks a turn up, for its owner only, and can stop it', async ({
  startPair,
  infly,
  redis,
  shop,
}) => {
  const { b, atA, atB } = await startPair();
  const approving = await proposeRefund(atB, infly);
  const { model, path } = await leaveTurn(atA, infly, approving());
  model.text('two ');

  const stranger = new Visitor(b.url);
  expect((await stranger.fetch(path)).status).toBe(404);
  expect((await stranger.fetch(path, { method: 'DELETE' })).status).toBe(404);

  const resumed = new Events(await atB.fetch(path));
  await resumed.until('text-delta');
  model.text('three');
  await resumed.until('text-delta');
  await atB.fetch(path, { method: 'DELETE' });
  expect((await resumed.toEnd()).text).toBe('two three');
  expect(resumed.all.at(-1).type).toBe('abort');
  await expect.poll(() => model.closed).toBe(true);

  expect((await atB.turn(approving())).problems).toContain('approval-decided');
  expect(shop.refunds).toEqual([REFUND]);

  const client = new Redis(redis.url);
  const lifetimes = await Promise.all(
    (await client.keys('*:turn:*')).map((key) => client.ttl(key)),
  );
  client.disconnect();
  expect(lifetimes).not.toContain(-1);
  expect(Math.max(...lifetimes)).toBeGreaterThan(0);
  expect(Math.max(...lifetimes)).toBeLessThanOrEqual(300);
});

test('an abandoned turn ends after its grace period', async ({ startPair, infly }) => {
  const { atA, atB } = await startPair({ RESUME_GRACE_SECONDS: '1' });
  const { model, path } = await leaveTurn(atA, infly);
  await expect.poll(() => model.closed).toBe(true);
  const resumed = await new Events(await atB.fetch(path)).toEnd();
  expect(resumed.all.at(-1)).toMatchObject({ type: 'abort', reason: 'interrupted' });
});

test('a turn whose process died is interrupted and not rerun, and its approvals live on', async ({
  startPair,
  infly,
  shop,
}) => {
  const { a, atA, atB } = await startPair();
  const approving = await proposeRefund(atA, infly);
  const { path } = await leaveTurn(atA, infly);
  const resumed = new Events(await atB.fetch(path));
  await a.stop();
  expect((await resumed.toEnd()).all.at(-1)).toMatchObject({
    type: 'abort',
    reason: 'interrupted',
  });
  expect(infly.exchanges).toHaveLength(2);

  await atB.start(approving());
  await infly.next();
  expect(shop.refunds).toEqual([REFUND]);
});

test('a turn outlives the instance through which it was being followed', async ({
  startPair,
  infly,
}) => {
  const { b, atA, atB } = await startPair();
  const { model, path } = await leaveTurn(atA, infly);
  await atB.fetch(path);
  await b.stop();
  model.text('two').finish();
  expect((await new Events(await atA.fetch(path)).toEnd()).text).toBe('two');
});

for (const limit of [{ RATE_LIMIT_PER_MINUTE: '2' }, { DAILY_BUDGET_CNY: '0.15' }]) {
  test(`${Object.keys(limit)} is shared`, async ({ startPair, infly }) => {
    // An answer costs ¥0.03 here, and the longest would cost ¥0.10.
    const models = [{ id: 'model', maxOutput: 80, price: { input: 0, output: 1250 } }];
    const { INF_BASE_URL: baseUrl, INF_OPENAPI_API_KEY: apiKey } = infly.env;
    const MODELS_CONFIG = JSON.stringify({ providers: { paid: { baseUrl, apiKey, models } } });
    const { atA, atB } = await startPair({ ...limit, MODELS_CONFIG, INF_MODEL: 'paid/model' });
    await answered(atA, infly);
    await answered(atB, infly);
    expect([(await atA.ask('Hi')).status, (await atB.ask('Hi')).status]).toEqual([429, 429]);
  });
}

test('without Redis, approvals are refused and chat goes on under its own limits', async ({
  startPair,
  infly,
  redis,
  shop,
  own,
}) => {
  const { a, atA } = await startPair({ RATE_LIMIT_PER_MINUTE: '5' });
  const approving = await proposeRefund(atA, infly);
  const running = await atA.start('Hi', { resumable: true });
  const model = (await infly.next()).text('One ');
  await redis.stop();

  await expect.poll(a.log).toContain('redis-down');
  model.text('two').finish();
  expect((await running.toEnd()).text).toBe('One two');
  expect((await atA.turn(approving())).problems).toContain('approvals-unavailable');

  const asking = await atA.start('Refund');
  (await infly.next()).call('shop_refund', REFUND).finish();
  (await infly.next()).text('Not now.').finish();
  expect((await asking.toEnd()).problems).toEqual(['approvals-unavailable']);
  expect(shop.refunds).toEqual([]);

  const unresumable = await leaveTurn(atA, infly);
  await expect.poll(() => unresumable.model.closed).toBe(true);
  expect((await atA.ask('Hi')).status).toBe(429);

  const health = async () => (await atA.fetch('/api/health')).json();
  expect(await health()).toEqual({ status: 'ok', redis: 'down' });
  await own(startRedis(redis.port));
  await expect.poll(health).toEqual({ status: 'ok', redis: 'up' });
});

test('on SIGTERM, running turns finish and stay readable, even with no connection', async ({
  startPair,
  infly,
}) => {
  const { a, atA, atB } = await startPair();
  const attached = await atA.start('Hi');
  const first = await infly.next();
  const detached = await leaveTurn(atA, infly);

  const exited = a.stop('SIGTERM');
  await expect.poll(a.log).toContain('draining');
  first.text('Finished.').finish();
  expect((await attached.toEnd()).text).toBe('Finished.');
  detached.model.text('two').finish();
  await exited;
  expect((await new Events(await atB.fetch(detached.path)).toEnd()).all.at(-1).type).toBe('finish');
});
