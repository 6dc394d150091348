import { listen } from './servers/listen';
import { NO_LIMITS, startApp } from './support/start-app';
import { button, converse, expect, lastAnswer, send, test } from './support/test';

const spinning = (page) => page.locator('[data-state="writing"], [data-state="running"]');
const said = ({ messages }) => messages.slice(1).map(({ role, content }) => `${role}: ${content}`);

const MOMENTS = {
  'before any text': [(model) => model.text(''), ''],
  'mid-text': [(model) => model.text('Half an ans'), 'Half an ans'],
  'mid-arguments': [
    (model) => model.startCall('get_weather').fragment('{"location": "上海'),
    '上海',
  ],
};
const ENDINGS = {
  Stop: [(page) => button(page, 'Stop').click(), 'stopped'],
  'a cut response': [(_, model) => model.response.socket.end(), 'failed'],
};

for (const [ending, [end, status]] of Object.entries(ENDINGS)) {
  test(`after ${ending} at any moment, what arrived stays and the next message works`, async ({
    page,
    infly,
  }) => {
    await page.goto('/');
    for (const [moment, [begin, arrived]] of Object.entries(MOMENTS)) {
      await send(page, moment);
      const model = await infly.next();
      begin(model);
      await expect(lastAnswer(page)).toContainText(arrived);
      await end(page, model);
      await expect(lastAnswer(page)).toHaveAttribute('data-status', status);
      await expect(lastAnswer(page)).toContainText(arrived);
      await expect(spinning(page)).toHaveCount(0);
      await expect.poll(() => model.closed).toBe(true);
    }
    expect(said(await converse(page, infly, 'And now?', 'Fine.'))).toEqual([
      expect.stringMatching(/^user: .*wrote this earlier.*"before any text".*\nmid-text$/s),
      'assistant: Half an ans',
      expect.stringMatching(/^user: .*wrote this earlier.*"mid-arguments".*\nAnd now\?$/s),
    ]);
  });
}

test('Stop ends a running tool, and the model hears that it may have run', async ({
  page,
  infly,
  own,
}) => {
  const open = new Set();
  const geocoder = await own(
    listen((_, response) => {
      open.add(response.on('close', () => open.delete(response)));
    }),
  );
  const urls = {
    OPEN_METEO_GEOCODING_URL: `${geocoder.url}/v1/search`,
    OPEN_METEO_FORECAST_URL: `${geocoder.url}/v1/forecast`,
  };
  const app = await own(startApp({ ...infly.env, ...NO_LIMITS, ...urls, PUBLIC_ACCESS: 'true' }));
  await page.goto(app.url);
  await send(page, 'Weather and time?');
  (await infly.next())
    .call('get_weather', { location: 'London', unit: 'c' })
    .call('get_time', {}, 1)
    .finish();
  // The second call finishes while the first still waits, so they run side by side.
  await expect(page.locator('[data-tool="get_time"]')).toHaveAttribute('data-state', 'done');
  await expect.poll(() => open.size).toBeGreaterThan(0);

  await page.keyboard.press('Escape');
  await expect(page.locator('[data-tool="get_weather"]')).toHaveAttribute('data-state', 'stopped');
  await expect.poll(() => open.size).toBe(0);
  expect(said(await converse(page, infly, 'Well?', 'Sorry.')).join()).toContain(
    'may or may not have run',
  );
});

test('Retry goes on after the last finished step, and keeps its result', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  await send(page, 'Time?');
  (await infly.next()).call('get_time', {}).finish();
  const broken = (await infly.next()).text('It is half');
  await expect(lastAnswer(page)).toContainText('It is half');
  broken.cut();

  await button(page, 'Retry').click();
  const retried = await infly.next();
  expect(retried.body.messages).toEqual(
    broken.body.messages.map((message) =>
      expect.objectContaining({ role: message.role, content: message.content }),
    ),
  );
  retried.text('It is noon.').finish();
  await expect(lastAnswer(page).locator('.markdown')).toHaveText('It is noon.');
  await expect(page.locator('[data-tool]')).toHaveCount(1);
});

test('an answer that the token limit cut off offers Continue', async ({ page, infly }) => {
  await page.goto('/');
  await send(page, 'Count');
  (await infly.next()).text('One, tw').finish('length');
  await expect(lastAnswer(page)).toContainText('cut off by the token limit');
  await button(page, 'Continue').click();
  const model = await infly.next();
  expect(model.body.messages.at(-2).content).toBe('One, tw');
  model.text('o.').finish();
  await expect(lastAnswer(page).locator('.markdown')).toHaveText('One, two.');
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('errors name their cause and the next step', async ({ page, infly }) => {
    await page.goto('/');
    for (const [status, message, headers, shown] of [
      [401, 'Invalid key', {}, 'INF_OPENAPI_API_KEY'],
      [402, 'Insufficient balance', {}, '充值'],
      [429, 'Too many requests', { 'retry-after': '42' }, '等待 42 秒'],
      [404, 'The model `x` does not exist', {}, 'INF_MODEL'],
      [400, 'Input data may contain inappropriate content', {}, '安全审核'],
    ]) {
      await send(page, '你好');
      (await infly.next()).json(status, { error: { message } }, headers);
      await expect(lastAnswer(page).getByRole('alert')).toContainText(shown);
    }
  });
});

test('a long chat drops its oldest answers, and shows where', async ({ page, infly }) => {
  const uploads = [];
  page.on(
    'request',
    (request) => request.url().endsWith('/api/chat') && uploads.push(request.postDataJSON()),
  );
  await page.goto('/');
  let request = {};
  for (const turn of ['first', 'second', 'third', 'fourth']) {
    request = await converse(page, infly, turn, '长'.repeat(6500));
  }
  expect(request.messages[1].content).toMatch(/- "first"\n.*\n\nsecond$/);
  expect(request.messages.filter(({ role }) => role === 'assistant')).toHaveLength(2);
  await expect(page.locator('p:has-text("shortened version") + * [data-role="user"]')).toHaveText(
    'second',
  );

  const tooLong = '长'.repeat(30_000);
  await send(page, tooLong);
  await expect(page.getByText('This message is too long')).toBeVisible();
  await expect(page.locator('textarea[name="message"]')).toHaveValue(tooLong);
  expect(uploads).toHaveLength(4);
});
