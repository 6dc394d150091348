import { readFileSync } from 'node:fs';
import { signInPage, startOidc } from './servers/oidc';
import { startPostgres } from './servers/postgres';
import { NO_LIMITS, startApp } from './support/start-app';
import { seedFormat1 } from './support/storage';
import { test as base, button, converse, expect, lastAnswer } from './support/test';

const test = base.extend({
  async baseURL({ inflyServer, own }, use) {
    const [oidc, postgres] = await Promise.all([own(startOidc()), own(startPostgres())]);
    const settings = { ...inflyServer.env, ...oidc.env, ...NO_LIMITS, DATABASE_URL: postgres.url };
    await use((await own(startApp(settings))).url);
  },
});

const earlier = JSON.parse(readFileSync('e2e/fixtures/format-1/database.json', 'utf8'));
const listed = (page, name) => page.getByRole('navigation').getByRole('link', { name });

/** Once `from` has sent everything, the person turns to `to`. */
async function turn(from, to) {
  await expect(from.getByText('Synced', { exact: true })).toBeVisible();
  await to.evaluate(() => dispatchEvent(new Event('focus')));
}

test('signing out warns of what isn’t synced, and leaves only that in the browser', async ({
  page,
  baseURL,
  infly,
}) => {
  await signInPage(page, baseURL, 'ana@example.com');
  await converse(page, infly, 'Safely stored', 'Yes.');
  await turn(page, page);
  await page.route('**/api/history**', (route) => route.abort());
  await button(page, 'New chat').first().click();
  await converse(page, infly, 'Not yet stored', 'No.');
  await button(page, 'Sign out').click();
  await expect(page.getByRole('dialog')).toContainText('One conversation has changes');
  await button(page, 'Sign out anyway').click();
  await page.getByRole('link', { name: 'Sign in' }).waitFor();
  await page.context().clearCookies();

  await signInPage(page, baseURL, 'ana@example.com');
  await expect(listed(page, 'Not yet stored')).toBeVisible();
  await expect(listed(page, 'Safely stored')).toBeHidden();
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(listed(page, 'Safely stored')).toBeVisible();
});

test('a person’s history follows them to another device', async ({
  page: laptop,
  browser,
  baseURL,
  infly,
  own,
}) => {
  const phone = await (await own(browser.newContext({ baseURL }))).newPage();
  await seedFormat1(laptop, earlier);
  await Promise.all([laptop, phone].map((page) => signInPage(page, baseURL, 'ana@example.com')));
  await converse(laptop, infly, 'Plan the offsite', 'Hangzhou, in May.');
  await turn(laptop, phone);
  await listed(phone, 'Plan the offsite').click();
  await expect(lastAnswer(phone)).toContainText('Hangzhou, in May.');

  // What can't be sent waits, through a reload.
  await phone.route('**/api/history**', (route) => route.abort());
  await converse(phone, infly, 'And the budget?', 'About ¥80,000.');
  await phone.reload();
  await expect(phone.getByText('1 conversation not synced')).toBeVisible();
  await phone.unrouteAll();
  await phone.evaluate(() => dispatchEvent(new Event('online')));
  await turn(phone, laptop);
  await expect(lastAnswer(laptop)).toContainText('About ¥80,000.');

  await button(laptop, 'Options for Plan the offsite').click();
  await laptop.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(button(laptop, 'Undo')).toBeVisible();
  await turn(laptop, phone);
  await expect(listed(phone, 'Plan the offsite')).toBeHidden();
  await button(laptop, 'Undo').click();
  await expect(listed(laptop, 'Plan the offsite')).toBeVisible();
  await turn(laptop, phone);
  await expect(listed(phone, 'Plan the offsite')).toBeVisible();

  const [{ title }] = earlier.conversations;
  await expect(listed(phone, title)).toBeHidden();
  await laptop.getByRole('button', { name: /^Bring in/ }).click();
  await button(laptop, 'Move to my account').click();
  await expect(listed(laptop, title)).toBeVisible();
  await turn(laptop, phone);
  await expect(listed(phone, title)).toBeVisible();
});
