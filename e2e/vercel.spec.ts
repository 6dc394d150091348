import { randomBytes } from 'node:crypto';
import { makeVariedOrders, startOrdersApi } from './servers/orders-api';
import { startRedis } from './servers/redis';
import { startVercelProxy } from './servers/vercel-proxy';
import { startApp } from './support/start-app';
import { attach, test as base, csv, expect, lastAnswer, NO_LIMITS, send } from './support/test';

const test = base.extend({
  baseURL: undefined,
  /** Opens the page behind the proxy. `restart` replaces every instance with one that has seen nothing. */
  deploy: ({ own, infly, page }, use) =>
    use(async (settings) => {
      const api = await own(startOrdersApi(0, makeVariedOrders));
      const env = {
        ...infly.env,
        ...api.env,
        ...NO_LIMITS,
        VERCEL: '1',
        ACCESS_CODE: 'code',
        ...settings,
      };
      const start = () => Promise.all([1, 2].map(() => own(startApp(env))));
      const instances = await start();
      const proxy = await own(startVercelProxy(instances));
      await page.request.post(`${proxy.url}/api/access`, { data: { code: 'code' } });
      await page.goto(proxy.url);
      const restart = async () => {
        await Promise.all(instances.map((one) => one.stop()));
        instances.splice(0, 2, ...(await start()));
      };
      return { proxy, restart };
    }),
});

/** Asks, has the model make one call, and resolves with what it was told. */
async function answerWith(page, infly, tool, input) {
  await send(page, 'Go on');
  (await infly.next()).call(tool, input).finish();
  const model = await infly.next();
  model.text('Done.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  return model.body.messages.at(-1).content;
}

const sum = (page, infly, table) =>
  answerWith(page, infly, 'query_data', { sql: `SELECT sum(amount) FROM ${table}` });

/** Rows of 1 each, which hardly compress. */
const noise = (megabytes) =>
  `note,amount\n${Array.from({ length: megabytes * 1000 }, () => `x${randomBytes(747).toString('base64')},1\n`).join('')}`;

test('without Redis, 200,000 rows and a file outlast every instance, and a name never passes on', async ({
  page,
  infly,
  deploy,
}) => {
  const { proxy, restart } = await deploy();
  await attach(page, csv('first.csv', noise(1.5)));
  await expect(page.locator('[data-file="first.csv"]')).toContainText('1,500 rows');
  expect(await sum(page, infly, 't1')).toContain('[[1500]]');
  expect(await answerWith(page, infly, 'shop_listOrders', { count: 200_000 })).toContain(
    'Table t3',
  );

  await restart();
  await page.reload();
  expect(await sum(page, infly, 't3')).toContain('"10080000.0"');
  expect(await sum(page, infly, 't1')).toContain('[[1500]]');

  await attach(page, csv('second.csv', noise(2.7)));
  await expect(page.locator('[data-file="second.csv"]')).toContainText('2,700 rows');
  expect(await sum(page, infly, 't6')).toContain('[[2700]]');
  await attach(page, csv('third.csv', noise(1.5)));
  await expect(page.locator('[data-file="third.csv"]')).toContainText('1,500 rows');
  await restart();
  expect(await sum(page, infly, 't1')).toContain('t1 is no longer on the server');
  await expect(lastAnswer(page)).toContainText('first.csv');
  expect(proxy.overLimit).toEqual([]);
});

test('with Redis, a file and a table of several requests go in parts, and outlast Redis too', async ({
  page,
  infly,
  deploy,
  own,
}) => {
  const redis = await own(startRedis());
  const { proxy, restart } = await deploy({ REDIS_URL: redis.url });
  await attach(page, csv('large.csv', noise(9)));
  await expect(page.locator('[data-file="large.csv"]')).toContainText('9,000 rows');
  await answerWith(page, infly, 'query_data', {
    sql: 'SELECT reverse(note) AS note, 2 * amount AS amount FROM t1',
  });
  await expect(page.locator('[data-table="t2"] table')).toHaveAttribute('aria-rowcount', '9001');

  await redis.stop();
  await own(startRedis(redis.port));
  await restart();
  expect(await sum(page, infly, 't2')).toContain('[[18000]]');
  expect(await sum(page, infly, 't1')).toContain('[[9000]]');
  expect(proxy.overLimit).toEqual([]);
});
