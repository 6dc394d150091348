import { readFileSync } from 'node:fs';
import pg from 'pg';

import { signInPage, startOidc } from './servers/oidc';
import { startPostgres } from './servers/postgres';
import { startApp } from './support/start-app';
import { downloaded, readStore, seedDatabase } from './support/storage';
import {
  button,
  chooseFromMenu,
  csv,
  expect,
  lastAnswer,
  NO_LIMITS,
  send,
  test,
} from './support/test';

// Two files, an API's rows and a query's, as format 2 stored them. Never regenerate these.
const fixture = (name) => readFileSync(`e2e/fixtures/format-2/tables/${name}`, 'utf8');
const stores = JSON.parse(fixture('database.json'));
const [{ id }] = stores.conversations;

async function query(page, infly, sql, ask = () => send(page, 'And now?')) {
  await ask();
  (await infly.next()).call('query_data', { sql }).finish();
  const model = await infly.next();
  model.text('Done.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  return model.body.messages.at(-1).content;
}

async function expectOldNames(page, infly) {
  await expect(page.locator('[data-table="t4"] td')).toContainText(['华东', '4,890.0']);
  const sums = ['amount) FROM t1', 'amount) FROM t2', 'amount) FROM t3', 'billed) FROM t4'].map(
    (end) => `(SELECT sum(${end})`,
  );
  expect(await query(page, infly, `SELECT ${sums}`)).toMatch(
    /\[\["10.30",1000,"20160.0","20160.0"\]\].*Table t5/s,
  );
}

test('a format 2 database keeps its tables under their names', async ({ page, infly }) => {
  await seedDatabase(page, 2, stores);
  await page.goto(`/c/${id}`);
  await expectOldNames(page, infly);
});

test('a file that format 2 never named and is now lost leaves its name to nothing else', async ({
  page,
  infly,
}) => {
  await seedDatabase(page, 2, {
    ...stores,
    files: stores.files.filter(({ blob }) => !blob.includes('10.10')),
  });
  await page.goto(`/c/${id}`);
  expect(await query(page, infly, 'SELECT sum(amount) FROM t1')).toContain('t1 does not exist');
  expect(await query(page, infly, 'SELECT sum(amount) FROM t3')).toContain('20160.0');
});

test('a format 2 export does too', async ({ page, infly }) => {
  await page.goto('/');
  await page.locator('input[type="file"]').setInputFiles(csv('chats.json', fixture('export.json')));
  await expect(page.getByRole('dialog')).toContainText('1 added');
  await page.goto(`/c/${id}`);
  await expectOldNames(page, infly);
});

test('so does history that format 2 synced', async ({ page, infly, own }) => {
  const [oidc, postgres] = await Promise.all([own(startOidc()), own(startPostgres())]);
  const app = await own(
    startApp({ ...infly.env, ...oidc.env, ...NO_LIMITS, DATABASE_URL: postgres.url }),
  );
  await signInPage(page, app.url, 'ana@example.com');
  await expect(page.getByText('Synced', { exact: true })).toBeVisible();
  const visitor = await page.evaluate(() => localStorage.getItem('infly-chat:signed-in'));
  const database = new pg.Client(postgres.url);
  await database.connect();
  for (const [table, rows] of Object.entries(JSON.parse(fixture('postgres.json')))) {
    for (const { text, ...row } of rows) {
      const fields = Object.entries({
        owner: visitor,
        ...row,
        ...(text && { bytes: Buffer.from(text) }),
      });
      const [names, places] = [fields.map(([name]) => name), fields.map((_, at) => `$${at + 1}`)];
      await database.query(
        `insert into infly_history_${table} (${names}) values (${places})`,
        fields.map(([, value]) => value),
      );
    }
  }
  await database.end();
  await page.reload();
  await page.getByRole('link', { name: stores.conversations[0].title }).click();
  await expectOldNames(page, infly);
});

test('a replay of that time shows its tables', async ({ page }) => {
  await page.goto(`/replay#${fixture('replay.txt').trim()}`);
  await page.getByRole('slider').press('End');
  await expect(page.locator('[data-table="t4"] td')).toContainText(['华东', '4,890.0']);
});

async function present(page) {
  await page.goto('/');
  await expect(page.locator('textarea[name="message"]')).toBeEnabled();
  await chooseFromMenu(page, 'Present');
  await button(page, 'Edit prompts').click();
}

async function useKit(page, file) {
  await present(page);
  await page.getByRole('dialog').locator('[type="file"]').setInputFiles(file);
  await button(page, 'Use this kit').click();
}

/** The first prompt fails, its recording stands in, and the second queries the recorded table. */
async function sumRecorded(page, infly, table) {
  await expect(page.getByText('Pinned', { exact: true })).toBeVisible();
  await page.keyboard.press('PageDown');
  (await infly.next()).json(401, { message: 'No' });
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'failed');
  await page.keyboard.press('b');
  await expect(page.getByText('There are 100.')).toBeVisible();
  await page.reload();
  await expect(lastAnswer(page)).toContainText('There are 100.');
  return query(page, infly, `SELECT sum(amount) FROM ${table}`, () =>
    button(page, 'Ask this prompt').click(),
  );
}

test('a format 1 kit’s table can be queried', async ({ page, infly }) => {
  await useKit(page, csv('kit.json', fixture('kit.json')));
  expect(await sumRecorded(page, infly, 't1')).toContain('5040.0');
});

test('a format 1 pin moves into the history, where it is exported but not listed', async ({
  page,
  infly,
}) => {
  await seedDatabase(page, 1, JSON.parse(fixture('pins.json')), 'infly-chat:pins');
  await present(page);
  await page.getByRole('textbox').fill('List the orders\nAnd in all?');
  await button(page, 'Done').click();
  expect(await sumRecorded(page, infly, 't1')).toContain('5040.0');
  await button(page, 'Stop presenting').click();
  await expect(
    page.getByRole('navigation').getByRole('link', { name: 'List the orders' }),
  ).toHaveCount(1);
  const { text } = await downloaded(page, () => button(page, 'Export all').click());
  expect(
    JSON.parse(text).conversations.filter(({ conversation }) => conversation.kind?.pin),
  ).toHaveLength(1);
});

test('a kit carries a large table to another laptop', async ({
  page,
  infly,
  browser,
  baseURL,
  own,
}) => {
  await present(page);
  await page.getByRole('textbox').fill('List\nAnd in all?');
  await button(page, 'Done').click();
  await page.keyboard.press('PageDown');
  (await infly.next())
    .call('query_data', { sql: 'SELECT range AS amount FROM range(100000)' })
    .finish();
  (await infly.next()).text('There are 100.').finish();
  await button(page, 'Pin this answer as the prompt’s recording').click();
  await expect.poll(() => readStore(page, 'files')).toHaveLength(2);
  await button(page, 'Edit prompts').click();
  const { download } = await downloaded(page, () => button(page, 'Export kit').click());

  const laptop = await (await own(browser.newContext({ baseURL }))).newPage();
  await useKit(laptop, await download.path());
  expect(await sumRecorded(laptop, infly, 't1')).toContain('4999950000');
});
