import { startInfly } from './servers/infly';
import { startApp } from './support/start-app';
import { button, expect, lastAnswer, NO_LIMITS, send, test } from './support/test';

test('three models answer side by side through a reload, and only the picked call can run', async ({
  page,
  own,
}) => {
  const lab = await own(startInfly(undefined, ''));
  const models = [{ id: 'a', price: { input: 10, output: 50 } }, 'b', 'c'];
  const MODELS_CONFIG = JSON.stringify({
    providers: { lab: { baseUrl: `${lab.url}/v1`, models } },
  });
  const app = await own(
    startApp({ MODELS_CONFIG, SAMPLE_COMPANY: 'true', PUBLIC_ACCESS: 'true', ...NO_LIMITS }),
  );
  const column = (id) => page.getByRole('article', { name: `lab/${id}` });

  await page.goto(app.url);
  await button(page, 'Compare models').click();
  await button(page, 'lab/c').click();
  await send(page, 'Refund the order');
  const asked = [await lab.next(), await lab.next(), await lab.next()];
  const { a, b, c } = Object.fromEntries(asked.map((exchange) => [exchange.body.model, exchange]));
  const refund = (amount) => ['sample_refund_order', { order_id: 'X', amount, reason: 'damaged' }];
  a.call(...refund(5)).finish();
  c.json(400, { error: { message: 'No.' } });
  await expect(column('a')).toHaveAttribute('data-status', 'waiting');
  await expect(column('c')).toHaveAttribute('data-status', 'failed');
  await expect(button(page, 'Stop')).toBeVisible();

  await page.reload();
  b.call(...refund(9)).finish();
  await expect(page.locator('[data-differs] [data-field]')).toHaveText(['5', '9']);
  await expect(page.locator('[data-measure="cost"] dd')).toHaveText(['¥0.0030', 'Unknown', '–']);
  await expect(button(page, 'Approve')).toHaveCount(0);

  await button(column('b'), 'Pick and review').click();
  await button(page, 'Approve').click();
  const after = await lab.next();
  after.text('That is done.').finish();
  expect(after.body.model).toBe('b');
  await expect(lastAnswer(page)).toContainText('That is done.');
  await button(page, 'Compare 3 answers').click();
  await expect(column('a').locator('[data-tool]')).toHaveAttribute('data-state', 'denied');
});
