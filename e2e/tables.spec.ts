import { readFile } from 'node:fs/promises';
import { strFromU8, unzipSync } from 'fflate';
import { startOrdersApi } from './servers/orders-api';
import { startApp } from './support/start-app';
import { button, expect, lastAnswer, NO_LIMITS, send, test } from './support/test';
import { violationsIn } from './support/violations';

test.use({ baseURL: undefined });

test('5,000 rows become a table to query, read and save, which outlasts a restart', async ({
  page,
  infly,
  own,
}) => {
  const api = await own(startOrdersApi());
  const settings = { ...infly.env, ...api.env, ...NO_LIMITS, PUBLIC_ACCESS: 'true' };
  const app = await own(startApp(settings));
  await page.goto(app.url);
  await send(page, 'What did each region bill?');
  (await infly.next()).call('shop_listOrders', { count: 5000 }).finish();

  const model = (await infly.next()).startCall('query_data').fragment('{"sql": "SELECT region, su');
  const sql = page.locator('[data-field="sql"]');
  await expect(sql).toHaveText('SELECT region, su');
  await expect(sql.locator('.code-keyword')).toHaveText('SELECT');
  model.fragment('m(amount) AS billed FROM t1 GROUP BY 1 ORDER BY 2 DESC LIMIT 1"}').finish();
  (await infly.next()).text('西南 billed most.').finish();
  await expect(page.locator('[data-table="t2"] td')).toHaveText(['西南', '64,875.0']);

  const step = page.locator('[data-tool="shop_listOrders"]');
  await expect(step).toHaveAttribute('data-folded');
  await expect(step.locator('[data-field="count"]')).toHaveText('5000');
  await step.locator('summary', { hasText: '5,000 rows' }).click();
  await expect(step).toContainText('The model saw the columns and a few rows');
  const table = step.locator('[data-table="t1"]');
  await table.getByRole('region').press('End');
  await expect(table.getByText('9007199254745992')).toBeVisible();
  expect(await table.locator('tr').count()).toBeLessThan(40);
  expect(await violationsIn(page, '.card')).toEqual([]);

  const saved = page.waitForEvent('download');
  await button(table, 'Download xlsx').click();
  const files = unzipSync(await readFile(await (await saved).path()));
  expect(strFromU8(files['xl/sharedStrings.xml'])).toContain('9007199254745992');

  await table.getByRole('searchbox').fill('华东');
  await expect(table).toContainText('1,250 of 5,000 rows');
  await button(table, 'amount').dblclick();
  await expect(table.locator('td').nth(3)).toHaveText('96.9');

  await app.stop();
  await own(startApp({ ...settings, PORT: app.port }));
  await page.reload();
  await expect(lastAnswer(page)).toContainText('billed most');
  await send(page, 'And in all?');
  (await infly.next()).call('query_data', { sql: 'SELECT sum(amount) FROM t1' }).finish();
  (await infly.next()).text('Done.').finish();
  await expect(page.locator('[data-table="t3"] td')).toHaveText('252,000.0');
});
