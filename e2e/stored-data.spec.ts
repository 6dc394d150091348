import { readFileSync } from 'node:fs';
import { downloaded, readStore, seedFormat1 } from './support/storage';
import { button, converse, expect, lastAnswer, test } from './support/test';

// What users hold in each format. Later versions must open these files as they are: never regenerate them.
const fixture = (name, format = 1) =>
  readFileSync(new URL(`fixtures/format-${format}/${name}`, import.meta.url), 'utf8');
const stores = JSON.parse(fixture('database.json'));
const exported = fixture('export.json');
const [{ id, title }] = stores.conversations;

async function expectWhole(page) {
  await page.goto(`/c/${id}`);
  await expect(page.getByRole('heading', { name: 'Pinned' })).toBeVisible();
  await expect(page.locator('[data-role="user"]')).toHaveText([
    '上海徐汇滨江今天天气怎么样?',
    'Book lunch',
    'Tell a story',
  ]);
  await expect(page.locator('[data-tool="get_weather"] [data-field="location"]')).toHaveText(
    '上海徐汇滨江',
  );
  await expect(page.locator('[data-tool="get_weather"] [data-result]')).toContainText('Humidity');
  await expect(page.locator('[data-tool="create_calendar_event"] [data-field="title"]')).toHaveText(
    'Team lunch',
  );
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'stopped');
  await button(page, 'Previous version').click();
  await expect(lastAnswer(page)).toContainText('The end.');
}

async function importText(page, text) {
  await page
    .locator('input[type="file"]')
    .setInputFiles({ name: 'chats.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  const dialog = page.getByRole('dialog');
  await expect(dialog).not.toContainText('Importing…');
  const outcome = await dialog.innerText();
  await button(dialog, 'Close').click();
  return outcome;
}

test('a format 1 database opens whole, and the chat goes on from it', async ({ page, infly }) => {
  await seedFormat1(page, stores);
  await expectWhole(page);
  await button(page, 'Inspect').last().click();
  await page.getByRole('complementary').getByText('Request', { exact: true }).click();
  await expect(page.getByRole('complementary')).toContainText('"content": "Tell a story"');
  const { messages } = await converse(page, infly, 'More', 'Fine.');
  expect(messages[0].content).toContain('Be brief.');
  expect(messages.filter(({ role }) => role === 'tool')).toHaveLength(2);
});

test('an older tab that holds the database is named, and the history opens once it goes', async ({
  page,
  context,
}) => {
  const older = await context.newPage();
  await seedFormat1(older, stores);
  await older.evaluate(
    () =>
      new Promise((resolve) => {
        window.held = indexedDB.open('infly-chat', 1);
        window.held.onsuccess = () => resolve();
      }),
  );
  await page.goto(`/c/${id}`);
  await expect(page.getByText('Close or reload that tab.')).toBeVisible();
  await older.close();
  await expect(page.locator('[data-role="user"]')).toHaveCount(3);
  await expect(page.getByRole('main').getByRole('alert')).toHaveCount(0);
});

test('a database in a newer format is refused, and says so', async ({ page }) => {
  await page.goto('/robots.txt');
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('infly-chat', 99).onsuccess = ({ target }) => resolve(target.result.close());
      }),
  );
  await page.goto(`/c/${id}`);
  await expect(page.getByRole('main').getByRole('alert')).toHaveText(/a newer version of this app/);
});

test('a format 1 replay link plays', async ({ page }) => {
  await page.goto(`/replay#${fixture('replay.txt').trim()}`);
  await page.getByRole('slider').press('End');
  await expect(page.locator('[data-tool="create_calendar_event"] [data-field="title"]')).toHaveText(
    'Team lunch',
  );
});

test('a damaged record hides nothing else', async ({ page }) => {
  const reply = { conversationId: id, role: 'assistant', parentId: null, createdAt: 1, runs: 1 };
  await seedFormat1(page, {
    conversations: [...stores.conversations, { id: 'broken', pinned: 0, activeAt: 1, title: {} }],
    messages: [
      ...stores.messages,
      { ...reply, id: 'a', events: 'lost' },
      { ...reply, id: 'b', events: [null] },
    ],
  });
  await expectWhole(page);
  await expect(page.getByText('2 damaged messages could not be shown.')).toBeVisible();
  await page.getByRole('searchbox').fill('story');
  await expect(page.getByText('1 found')).toBeVisible();
  const { text } = await downloaded(page, () => button(page, 'Export all').click());
  expect(JSON.parse(text).conversations[0].messages).toHaveLength(stores.messages.length);
});

test('an export restores whole, with no duplicates, and keeps newer work', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  expect(await importText(page, `\ufeff${exported}`)).toContain('1 added');
  const all = await downloaded(page, () => button(page, 'Export all').click());
  expect(JSON.parse(all.text)).toEqual(JSON.parse(fixture('export.json', 3)));

  await expectWhole(page);
  await converse(page, infly, 'Newer', 'Work.');
  expect(await importText(page, exported)).toContain('0 added, 0 updated, 1 already here');
  await expect(lastAnswer(page)).toContainText('Work.');

  await button(page, `Options for ${title}`).click();
  const markdown = await downloaded(page, () =>
    page.getByRole('menuitem', { name: 'Export as Markdown' }).click(),
  );
  expect(markdown.name).toBe('上海徐汇滨江今天天气怎么样.md');
  expect(markdown.text).toMatch(/"location": "上海徐汇滨江".*Newer.*Work\./s);
});

test('a wrong or damaged file names its cause and changes nothing', async ({ page }) => {
  await page.goto('/');
  const file = JSON.parse(exported);
  const damaged = {
    ...file,
    conversations: [...file.conversations, { conversation: {}, messages: [] }],
  };
  for (const [text, cause] of [
    [exported.slice(0, 500), /JSON/],
    ['[{"title": "From another app"}]', /Infly Chat/],
    [JSON.stringify({ ...file, version: 99 }), /99/],
    [JSON.stringify(damaged), /conversations\.1\.conversation\.id/],
  ]) {
    expect(await importText(page, text)).toMatch(cause);
  }
  expect(await readStore(page, 'conversations')).toEqual([]);
});
