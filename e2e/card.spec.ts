import { button, expect, lastAnswer, send, test } from './support/test';

const field = (page, key) => page.locator(`[data-field="${key}"]`);

test('arguments fill the card fragment by fragment, then the result and the answer follow', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  await send(page, '上海徐汇滨江今天天气怎么样?');
  const model = await infly.next();
  expect(model.body).toMatchObject({
    model: 'inf-chat-int-v1',
    stream: true,
    stream_options: { include_usage: true },
  });

  const card = page.locator('[data-tool="get_weather"]');
  model.startCall('get_weather');
  await expect(card).toHaveAttribute('data-state', 'writing');
  await expect(card.locator('dt')).toHaveText(['Location', 'Unit']);

  for (const [fragment, location, unit] of [
    ['{"location": "', '', ''],
    ['上海', '上海', ''],
    ['徐', '上海徐', ''],
    ['汇', '上海徐汇', ''],
    ['滨江', '上海徐汇滨江', ''],
    ['", "unit": "', '上海徐汇滨江', ''],
    ['c', '上海徐汇滨江', 'c'],
    ['"}', '上海徐汇滨江', 'c'],
  ]) {
    model.fragment(fragment);
    await expect(field(page, 'location')).toHaveText(location);
    await expect(field(page, 'unit')).toHaveText(unit);
  }
  await button(card, 'Show raw JSON').click();
  await expect(card.locator('[data-raw]')).toHaveText('{"location": "上海徐汇滨江", "unit": "c"}');
  await expect(card).toHaveAttribute('data-state', 'writing');

  model.finish();
  await expect(card).toHaveAttribute('data-state', 'done');
  await expect(card.locator('[data-result]')).toContainText('Humidity');

  const followUp = await infly.next();
  expect(followUp.body.messages.at(-1)).toMatchObject({
    role: 'tool',
    content: expect.stringContaining('上海'),
  });
  followUp.text('今天');
  await expect(lastAnswer(page).locator('.markdown')).toHaveText('今天');
  followUp.text('晴朗。').finish();
  await expect(lastAnswer(page).locator('.markdown')).toHaveText('今天晴朗。');
  await expect(lastAnswer(page)).toContainText('inf-chat-int-v1 · 408 tokens · ¥0.0082');
});

test('any arguments are drawn, and unfinished ones look unfinished', async ({ page, infly }) => {
  await page.goto('/');
  await send(page, 'Order');
  const model = (await infly.next()).startCall('made_up').fragment('{"note": "<b>a\\u4e');
  await expect(field(page, 'note')).toHaveText('<b>a');
  model.fragment('0a", "who": {"vip": true}, "rows": [{"sku": "A", "n": 12');
  await expect(field(page, 'note')).toHaveText('<b>a上');
  await expect(field(page, 'who.vip')).toHaveText('true');
  await expect(field(page, 'rows').locator('[data-open]')).toHaveText('12');
  model.fragment('000}, {"sku": "B", "n": 1}]}');
  await expect(field(page, 'rows').locator('td')).toHaveText(['A', '12000', 'B', '1']);
  await expect(page.locator('[data-open]')).toHaveCount(0);

  model.finish();
  await expect(page.locator('[data-tool="made_up"]')).toHaveAttribute('data-state', 'failed');
  expect((await infly.next()).body.messages.at(-1).content).toContain('get_weather');
});

test('reasoning shows while it is written, then folds', async ({ page, infly }) => {
  await page.goto('/');
  await send(page, 'Think');
  const model = (await infly.next()).delta({ reasoning_content: 'Let me see.' });
  await expect(page.getByText('Let me see.')).toBeVisible();
  model.text('Seen.').finish();
  await expect(page.getByText('Let me see.')).toBeHidden();
  await page.getByText('Reasoning').click();
  await expect(page.getByText('Let me see.')).toBeVisible();
});

test('a step folds once the answer begins, unless the reader is using it', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  await send(page, 'Work it out');
  (await infly.next()).call('calculate', { expression: '6*7' }).call('get_time', {}, 1).finish();
  (await infly.next()).call('get_weather', { location: '上海', unit: 'c' }).finish();
  const model = await infly.next();
  const folded = page.locator('[data-folded]');
  await expect(page.getByText('Humidity')).toBeVisible();
  await expect(folded).toHaveCount(0);
  await field(page, 'expression').click();

  model.text('Here you are.').finish();
  await expect(folded).toHaveAttribute('data-tool', 'get_time');
  await folded.locator('summary').press('Enter');
  await expect(folded).toHaveCount(0);
});
