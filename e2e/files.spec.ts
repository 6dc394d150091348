import { downloaded, readStore } from './support/storage';
import { attach, button, converse, csv, expect, lastAnswer, send, test } from './support/test';

const FIXTURES = 'lib/server/data/files/fixtures';
const SALES = `Sales report\nregion,amount\n${'East,10.10\nWest,0.20\n'.repeat(10)}Total,103.00\n`;

const chip = (page, name) => page.locator(`[data-file="${name}"]`);

test('a file is previewed, kept in the draft, and usable after an edit and by another visitor’s import', async ({
  page,
  infly,
  browser,
  app,
}) => {
  await page.goto('/');
  await attach(page, csv('sales.csv', SALES));
  await expect(chip(page, 'sales.csv')).toContainText('2 rows left out: title, total');
  await expect
    .poll(async () => (await readStore(page, 'files')).map(({ key }) => key.length))
    .toEqual([64]);
  await page.reload();
  await chip(page, 'sales.csv').getByText('20 rows · 2 columns').click();
  await button(page, 'Show all 20 rows').click();
  await page.getByRole('dialog').getByRole('searchbox').fill('West');
  await expect(page.getByRole('dialog')).toContainText('10 of 20');
  await button(page, 'Close').click();

  await converse(page, infly, '', 'Read.');
  await page.locator('[data-message]').first().hover();
  await button(page, 'Edit').click();
  await page.getByRole('textbox').first().fill('Sum it');
  await page.keyboard.press('Enter');
  const edited = await infly.next();
  expect(edited.body.messages.at(-1).content).toMatch(/sales\.csv.*Sum it/s);
  edited.text('Soon.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  // The file, and its table.
  expect(await readStore(page, 'files')).toHaveLength(2);
  const { text } = await downloaded(page, () => button(page, 'Export all').click());

  // The server holds nothing for a new visitor, as a new process holds nothing for anyone.
  const other = await browser.newPage({ locale: 'en-US' });
  await other.goto(app.url);
  await other.locator('input[type="file"]').setInputFiles(csv('chats.json', text));
  await expect(other.getByRole('dialog')).toContainText('1 added');
  await other.goto(page.url());
  await send(other, 'Now');
  (await infly.next()).call('query_data', { sql: 'select sum(amount) as total from t1' }).finish();
  expect((await infly.next()).body.messages.at(-1).content).toContain('103');
  await other.close();
});

test('refusals keep the draft, a cancelled file leaves nothing, and sending waits for uploads', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  await attach(page, [
    `${FIXTURES}/scan.pdf`,
    `${FIXTURES}/chinese.pdf`,
    `${FIXTURES}/report.xlsx`,
  ]);
  await expect(page.locator('[data-problem="attachment-scanned"]')).toContainText('scan.pdf');
  await expect(chip(page, 'chinese.pdf')).toContainText('page');
  await expect(chip(page, 'report.xlsx')).toContainText('rows');

  const held = [];
  await page.route('**/api/files*', (route) => held.push(route));
  await page.locator('textarea[name="message"]').evaluate((field, text) => {
    const holding = (name, type) => {
      const data = new DataTransfer();
      data.items.add(new File([text + name], name, { type }));
      return data;
    };
    const paste = (clipboardData) =>
      field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    dispatchEvent(new DragEvent('drop', { dataTransfer: holding('dropped.txt', 'text/plain') }));
    paste(holding('pasted.txt', 'text/plain'));
    paste(holding('photo.png', 'image/png'));
  }, 'Hello ');
  await expect(page.locator('[data-problem="attachment-image-unseen"]')).toBeVisible();
  await expect.poll(() => held.length).toBe(2);
  await button(page, 'Remove pasted.txt').click();
  await send(page, 'Compare');
  await expect(page.getByText('will be sent once its files are read')).toBeVisible();
  await held.find((route) => route.request().url().includes('dropped')).continue();

  expect((await infly.next()).body.messages.at(-1).content).toMatch(
    /chinese\.pdf.*report\.xlsx.*Hello dropped.*Compare/s,
  );
  await expect(page.locator('[data-message] [data-file]')).toHaveCount(3);
  const files = async () => (await readStore(page, 'files')).filter(({ preview }) => preview);
  await expect.poll(files).toHaveLength(3);
});

test('a corrected reading is a table of its own, which outlasts a reload', async ({
  page,
  infly,
}) => {
  async function sum(table) {
    await send(page, 'Sum');
    (await infly.next()).call('query_data', { sql: `SELECT sum(amount) FROM ${table}` }).finish();
    const model = await infly.next();
    model.text('Done.').finish();
    await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
    return model.body.messages.at(-1).content;
  }
  const correct = async () => {
    await page.locator('[data-file="a.csv"]').last().getByRole('button').first().click();
    await button(page, 'Correct the reading').click();
  };
  await page.goto('/');
  await attach(page, csv('a.csv', 'item,amount\nTea,10\nTest,500\nMilk,20\n合计,7'));
  await correct();
  await page.getByLabel('Count row 3').uncheck();
  await button(page, 'Read again').click();
  await expect(page.getByRole('dialog')).toContainText('your choice');
  await page.reload();
  await expect(page.locator('[data-file="a.csv"]')).toContainText('2 rows');
  expect(await sum('t1')).toContain('[[30]]');

  await correct();
  await page.getByLabel('Count row 5').check();
  await button(page, 'Attach corrected').click();
  await expect(page.locator('form [data-file="a.csv"]')).toContainText('3 rows');
  expect(await sum('t3')).toContain('[[37]]');
  expect(await sum('t1')).toContain('[[30]]');
});
