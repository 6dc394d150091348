import { expect, send, test } from './support/test';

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

  await reply.getByRole('button', { name: 'What is 17.5% of 2,480?' }).click();
  await expect(reply).toContainText('exactly 434');
});
