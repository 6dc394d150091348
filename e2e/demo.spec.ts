import { button, expect, lastAnswer, send, test } from './support/test';

test.use({ baseURL: ({ demoApp }, use) => use(demoApp.url) });

test('with no key, a labelled script answers about the weather and admits what it is', async ({
  page,
}) => {
  const reply = page.locator('[data-role="assistant"]').last();
  await page.goto('/');
  for (const [question, place] of [
    ['上海徐汇滨江今天天气怎么样?', '上海徐汇滨江'],
    ['那北京呢', '北京'],
  ]) {
    await send(page, question);
    await expect(reply.locator('[data-field="location"]')).toHaveText(place);
    await expect(reply.locator('[data-tool="get_weather"]')).toContainText('Sample data');
    await expect(reply).toContainText('以上是示例数据');
    await expect(reply).toContainText(/script/i);
    await expect(page.getByRole('button', { name: 'Stop' })).toBeHidden();
  }

  await send(page, 'Who won the World Cup?');
  await expect(reply).toContainText('I’m a script, not a language model');
  await expect(reply.locator('[data-tool]')).toHaveCount(0);

  await expect(reply).not.toContainText('weather');
  await send(page, 'What is 17.5% of 2,480?');
  await expect(reply).toContainText('exactly 434');
});

test('a starter goes through the sample company to a refund, which the person edits', async ({
  page,
}) => {
  await page.goto('/');
  await button(page, 'Refund the largest open damage claim').click();
  const card = page.locator('[data-tool="sample_refund_order"]');
  await expect(button(card, 'Approve')).toBeEnabled({ timeout: 20_000 });
  await expect(card).toContainText('sample data');
  await card.getByLabel('Amount').fill('99999');
  await expect(card.getByRole('alert')).toContainText('or less');
  await card.getByLabel('Amount').fill('1200');
  await button(card, 'Approve').click();
  await expect(lastAnswer(page)).toContainText('I used your changes. ¥1,200 is refunded');
  await expect(button(page, 'Show the latest refunds')).toBeEnabled();
});
