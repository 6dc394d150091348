import { gunzipSync } from 'node:zlib';
import { downloaded } from './support/storage';
import {
  attach,
  button,
  chooseFromMenu,
  csv,
  expect,
  lastAnswer,
  send,
  test,
} from './support/test';

async function present(page) {
  await page.goto('/');
  await expect(page.locator('textarea[name="message"]')).toBeEnabled();
  await chooseFromMenu(page, 'Present');
  await button(page, 'Edit prompts').click();
}

/** Playwright's `networkidle` is reached only once, so it doesn't wait for code that loads later. */
function watchLoading(page) {
  const open = new Set();
  let changes = 0;
  page.on('request', (request) => {
    if (request.url().includes('/_next/')) open.add(request);
    changes++;
  });
  for (const end of ['requestfinished', 'requestfailed'])
    page.on(end, (request) => open.delete(request) && changes++);
  return async () => {
    for (let seen = -1; seen !== changes || open.size > 0; ) {
      seen = changes;
      await page.waitForTimeout(1500);
    }
  };
}

test('a prompt keeps its file in a kit, and its table is drawn with the network gone', async ({
  page,
  infly,
  browser,
  baseURL,
  own,
}) => {
  const answer = async () => {
    (await infly.next()).call('query_data', { sql: 'select sum(fee) as fees from t1' }).finish();
    (await infly.next()).text('Line.\n\n'.repeat(40)).finish();
  };
  await page.goto('/');
  await attach(page, csv('fees.csv', 'fee\n40\n2'));
  await send(page, 'Sum the fees');
  await answer();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  await present(page);
  await page.getByRole('textbox').fill('Sum the fees');
  await page.getByRole('textbox').blur();
  await button(page, 'Pin this recording').waitFor();
  const { download } = await downloaded(page, () => button(page, 'Export kit').click());

  const context = await own(browser.newContext({ baseURL }));
  const laptop = await context.newPage();
  const untilLoaded = watchLoading(laptop);
  await present(laptop);
  await laptop
    .getByRole('dialog')
    .locator('[type="file"]')
    .setInputFiles(await download.path());
  await button(laptop, 'Use this kit').click();
  await expect(laptop.getByRole('img', { name: 'fees.csv' }).first()).toBeVisible();
  await untilLoaded();
  await laptop.route('**/_next/**', (route) => route.abort());
  await laptop.keyboard.press('PageDown');
  await answer();
  await expect(lastAnswer(laptop)).toHaveAttribute('data-status', 'done');
  const total = laptop.locator('[data-tool="query_data"]').getByText('42', { exact: true });
  await expect(async () => {
    await laptop.keyboard.press('PageUp');
    await expect(total).toBeInViewport({ timeout: 200 });
  }).toPass();
});

test('a kit moves to another laptop, stands in for a failed tool, and is shared redacted', async ({
  page,
  infly,
  browser,
  baseURL,
  own,
}) => {
  await present(page);
  await page.getByRole('textbox').fill('Time for Margaret?\nAnd then?');
  await button(page, 'Done').click();
  await page.keyboard.press('PageDown');
  (await infly.next()).call('get_time', { timezone: 'Asia/Tokyo' }).finish();
  (await infly.next()).text('Marga').text('ret has noon.').finish();
  await button(page, 'Pin this answer as the prompt’s recording').click();
  await button(page, 'Edit prompts').click();
  const { download } = await downloaded(page, () => button(page, 'Export kit').click());

  const laptop = await (await own(browser.newContext({ baseURL }))).newPage();
  await present(laptop);
  await laptop
    .getByRole('dialog')
    .locator('[type="file"]')
    .setInputFiles(await download.path());
  await button(laptop, 'Use this kit').click();
  await expect(laptop.getByText('Pinned', { exact: true })).toBeVisible();
  await laptop.keyboard.press('PageDown');
  (await infly.next()).call('get_time', { timezone: 'Nowhere/Land' }).finish();
  (await infly.next()).text('That failed.').finish();
  await expect(lastAnswer(laptop)).toHaveAttribute('data-status', 'done');
  await laptop.keyboard.press('b');
  await expect(laptop.getByText('Margaret has noon.')).toBeVisible();

  await laptop.reload();
  await expect(lastAnswer(laptop)).toContainText('Recorded in a rehearsal');
  await button(laptop, 'Ask this prompt').click();
  const model = await infly.next();
  expect(model.body.messages.slice(-2)).toMatchObject([
    { role: 'assistant', content: 'Margaret has noon.' },
    { role: 'user', content: 'And then?' },
  ]);
  model.text('Lunch.').finish();

  await button(laptop, 'Stop presenting').click();
  await button(laptop, 'Share').click();
  await expect(laptop.getByText('opens only on this computer')).toBeVisible();
  await laptop.getByLabel('Redact').fill('margaret');
  await expect(laptop.getByText('1 value is replaced')).toBeVisible();
  await laptop.keyboard.press('Escape');
  await button(laptop, 'Share').click();
  const link = laptop.getByRole('textbox', { name: 'Link' });
  await expect(link).toHaveValue(/replay#./);
  const packed = new URL(await link.inputValue()).hash.slice(1);
  expect(gunzipSync(Buffer.from(packed, 'base64url')).toString()).not.toMatch(/marga/i);
  const file = await downloaded(laptop, () => button(laptop, 'Download HTML').click());
  expect(file.text).toContain(packed);
  expect(file.name + file.text).not.toContain('Margaret');
});
