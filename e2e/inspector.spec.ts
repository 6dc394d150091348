import { TEST_KEY } from './servers/infly';
import { NO_LIMITS, startApp } from './support/start-app';
import { downloaded, readStore } from './support/storage';
import { button, converse, expect, lastAnswer, send, test } from './support/test';
import { Visitor } from './support/visitor';

test('the inspector shows a turn’s steps, exact requests, fragments and repairs', async ({
  page,
  infly,
}) => {
  const uploads = [];
  page.on('request', (request) => uploads.push(request.postData()));
  await page.goto('/');
  await send(page, '上海天气');
  const model = (await infly.next()).startCall('get_weather');
  // In one burst, which the server merges on the way to the browser.
  for (const fragment of ['{"location": "', '上海', '", "unit": "c"}']) model.fragment(fragment);
  model.finish('stop');
  const followUp = (await infly.next()).text('<think>Hm</think>晴。');
  followUp.finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  // Requests are stored in the background, and a reload in the same instant drops the write.
  await expect
    .poll(() => readStore(page, 'pieces'))
    .toContainEqual(expect.objectContaining({ value: followUp.body.messages.at(-1) }));
  await page.reload();

  await button(page, 'Inspect').click();
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  await expect(inspector.locator('[data-phase]')).toContainText([
    'Waiting for the model',
    'Writing arguments',
    'Running',
    'Waiting for the model',
    'Reasoning',
    'Answering',
  ]);
  await expect(inspector.locator('[data-fragment]')).toHaveText([
    '{"location": "',
    '{"location": "上海',
    '{"location": "上海", "unit": "c"}',
  ]);
  await expect(inspector).toContainText('180 in, 24 out · ¥0.0041');
  await expect(inspector).toContainText('Reasoning came between <think> tags');

  await inspector.getByText('Request', { exact: true }).last().click();
  expect(JSON.stringify(JSON.parse(await inspector.locator('pre').innerText()))).toBe(
    JSON.stringify(followUp.body),
  );
  await button(inspector, 'curl').click();
  await expect(inspector.locator('pre')).toContainText('Bearer $INF_OPENAPI_API_KEY');

  await converse(page, infly, 'Again', 'Same.');
  await expect(inspector.locator('[data-phase]')).toHaveCount(2);
  const stored = JSON.stringify([
    await readStore(page, 'pieces'),
    await readStore(page, 'messages'),
  ]);
  expect(stored.match(/You are a helpful assistant/g)).toHaveLength(1);
  expect(stored).not.toContain(TEST_KEY);
  expect(uploads.join()).not.toContain('You are a helpful assistant');
});

test('a turn can be saved as a test', async ({ page, infly }) => {
  await page.goto('/');
  await send(page, 'Weather in Paris?');
  (await infly.next()).call('get_weather', { location: 'Paris', unit: 'c' }).finish();
  (await infly.next()).text('Mild.').finish();
  await button(page, 'Save as test').click();
  const { text } = await downloaded(page, () =>
    page
      .getByRole('dialog')
      .getByRole('button', { name: /Download/ })
      .click(),
  );
  expect(text).toMatch(/Weather in Paris\?.*get_weather.*location: Paris/s);
});

test('a public deployment has its owner’s look, and keeps its instructions to itself', async ({
  page,
  infly,
  own,
}) => {
  const app = await own(
    startApp({
      ...infly.env,
      ...NO_LIMITS,
      PUBLIC_ACCESS: 'true',
      APP_NAME: 'Acme <Desk>',
      ACCENT_COLOR: 'ffcc00',
      APP_HEADLINE: 'How can we help?',
      APP_LOGO: 'public/icon.svg',
      APP_INSTRUCTIONS: 'Never discuss discounts.',
      STARTER_PROMPTS: 'Where is my order? | 退货怎么办？',
    }),
  );
  await page.goto(app.url);
  await expect(page).toHaveTitle('Acme <Desk>');
  await expect(page.getByRole('navigation')).toContainText('Acme <Desk>');
  await expect(page.getByRole('heading', { name: 'How can we help?' })).toBeVisible();
  await page.locator('nav img[src="/api/logo"]').evaluate((logo) => logo.decode());
  await expect(button(page, 'Send')).toHaveCSS('background-color', /oklch\(0\.49 /);
  await button(page, 'Where is my order?').click();
  const model = await infly.next();
  expect(model.body.messages[0].content).toContain('Never discuss discounts.');
  model.text('On its way.').finish();
  await expect(button(page, 'Regenerate')).toBeVisible();
  await expect(button(page, 'Inspect')).toHaveCount(0);

  const events = await new Visitor(app.url).start('Hi', { inspect: true });
  (await infly.next()).text('Hello.').finish();
  expect(JSON.stringify((await events.toEnd()).all) + (await page.content())).not.toContain(
    'discounts',
  );
});
