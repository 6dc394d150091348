import { startApp } from './support/start-app';
import { button, converse, expect, test } from './support/test';
import { Visitor } from './support/visitor';

const ACCESS_CODE = 'open-sesame';

test('with a key and no access rule, the page says what to set and no model is called', async ({
  page,
  infly,
  own,
}) => {
  const app = await own(startApp(infly.env));
  await page.goto(app.url);
  await expect(page.getByRole('main')).toContainText('Set ACCESS_CODE, or PUBLIC_ACCESS=true');
  expect((await new Visitor(app.url).ask('Hi')).status).toBe(503);
  expect(infly.exchanges).toEqual([]);
});

test('the code is asked once, and guessing locks out only those who are not in', async ({
  page,
  context,
  infly,
  own,
}) => {
  const app = await own(startApp({ ...infly.env, ACCESS_CODE }));
  const stranger = new Visitor(app.url);
  expect((await stranger.ask('Hi')).status).toBe(401);
  expect((await stranger.fetch('/api/turns/any')).status).toBe(401);
  expect((await stranger.fetch('/api/health')).status).toBe(200);

  const script = new Visitor(app.url, { authorization: `Bearer ${ACCESS_CODE}` });
  const events = await script.start('Hi');
  (await infly.next()).text('Hello, script.').finish();
  expect((await events.toEnd()).text).toBe('Hello, script.');
  for (const headers of [
    { origin: 'https://elsewhere.test' },
    { 'sec-fetch-site': 'cross-site' },
  ]) {
    expect((await script.ask('Hi', {}, { headers })).status).toBe(403);
  }

  await page.goto(app.url);
  await page.getByLabel('Access code').fill('guess');
  await button(page, 'Continue').click();
  await expect(page.getByText('That is not the access code.')).toBeVisible();
  await page.getByLabel('Access code').fill(ACCESS_CODE);
  await button(page, 'Continue').click();
  await converse(page, infly, 'Hi', 'Hello.');
  const cookie = (await context.cookies()).find(({ name }) => name === 'infly-access');
  expect(cookie.httpOnly).toBe(true);

  for (let guess = 0; guess < 10; guess++) {
    await stranger.post(
      '/api/access',
      { code: `guess${guess}` },
      { headers: { 'x-forwarded-for': `10.0.0.${guess}` } },
    );
  }
  expect((await stranger.post('/api/access', { code: ACCESS_CODE })).status).toBe(429);
  expect((await script.fetch('/api/tools')).status).toBe(200);
  await page.reload();
  await converse(page, infly, 'Still in?', 'Yes.');

  const rekeyed = await own(startApp({ ...infly.env, ACCESS_CODE: 'another' }));
  const returning = new Visitor(rekeyed.url, { cookie: `${cookie.name}=${cookie.value}` });
  expect((await returning.ask('Hi')).status).toBe(401);
});

test('bad configuration is listed whole, by name, in the log and on the page', async ({
  page,
  own,
}) => {
  const app = await own(
    startApp({ INF_BASE_URL: 'secret-nonsense', INF_STREAM: 'maybe', DAILY_BUDGET_CNY: '-1' }),
  );
  await page.goto(app.url);
  const faults = /INF_BASE_URL.*INF_STREAM.*DAILY_BUDGET_CNY/s;
  await expect(page.getByRole('main')).toContainText(faults);
  expect(app.log()).toMatch(faults);
  expect(app.log() + (await page.content())).not.toContain('secret-nonsense');
  expect((await fetch(`${app.url}/api/health`)).status).toBe(500);
});
