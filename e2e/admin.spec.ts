import { readFile } from 'node:fs/promises';
import { signIn, signInPage, startOidc } from './servers/oidc';
import { startPostgres } from './servers/postgres';
import { startShop } from './servers/shop';
import { REFUND } from './support/approvals';
import { startApp } from './support/start-app';
import { button, expect, lastAnswer, send, test } from './support/test';
import { violationsIn } from './support/violations';
import { Visitor } from './support/visitor';

test('an edit outlasts the database, and an admin reads it and the feedback on it', async ({
  page,
  own,
  infly,
}) => {
  const [postgres, oidc, shop] = await Promise.all(
    [startPostgres(), startOidc(), startShop()].map(own),
  );
  const settings = { ADMIN_USERS: 'ana@example.com', DATABASE_URL: postgres.url };
  const app = await own(startApp({ ...infly.env, ...shop.env, ...oidc.env, ...settings }));
  const ben = await signIn(new Visitor(app.url), 'ben@example.com');
  expect((await ben.fetch('/admin')).status).toBe(404);

  await signInPage(page, app.url, 'ana@example.com');
  await send(page, 'Refund the order');
  (await infly.next()).call('shop_refund', REFUND).finish();
  const amount = page.locator('[data-tool]').getByLabel('amount', { exact: true });
  await amount.fill('80');
  await postgres.down();
  await button(page, 'Approve').click();
  await expect(page.locator('[data-problem="audit-unavailable"]')).toBeVisible();
  await expect(amount).toHaveValue('80');
  await postgres.up();
  await button(page, 'Approve').click();
  (await infly.next()).text('Refunded.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  expect(shop.refunds).toEqual([{ ...REFUND, amount: 80 }]);

  await button(page, 'Report a bad reply').click();
  await page.getByLabel('What went wrong?').fill('Too much <b>money</b>');
  await page.getByLabel('The reply').uncheck();
  const shown = await page.locator('[data-draft]').textContent();
  expect(shown).toContain('amount: 120');
  expect(shown).not.toContain('Refunded.');
  await button(page.getByRole('dialog'), 'Send').click();
  await expect(lastAnswer(page)).toContainText('Feedback sent');

  await page.getByRole('link', { name: 'Admin' }).click();
  await page.getByText('shop_refund').first().click();
  await expect(page.locator('del, ins')).toHaveText(['120', '80']);
  expect(await violationsIn(page)).toEqual([]);
  await button(page, 'Feedback').click();
  await page.getByText('Too much <b>money</b>').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download').click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toBe(shown);
});
