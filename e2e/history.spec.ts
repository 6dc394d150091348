import { limitError } from '../lib/core/errors/limit';
import { downloaded, readStore } from './support/storage';
import { button, chooseFromMenu, converse, expect, lastAnswer, send, test } from './support/test';

const composer = (page) => page.locator('textarea[name="message"]');
const titles = (page) => page.getByRole('navigation').getByRole('link');
const texts = (page) => page.locator('[data-role="user"], .markdown');

async function choose(page, title, item) {
  await button(page, `Options for ${title}`).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

test('conversations have addresses, and a reply streams on while another is open', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  await send(page, 'First');
  const slow = (await infly.next()).text('Still ');
  expect(await readStore(page, 'messages')).toContainEqual(
    expect.objectContaining({ parts: [{ type: 'text', text: 'First' }] }),
  );
  const first = page.url();

  await page.keyboard.press('Control+Shift+O');
  await converse(page, infly, 'Second', 'Two.');
  await composer(page).fill('A draft');
  slow.text('going.').finish();
  await page.goBack();
  await page.goBack();
  await expect(page).toHaveURL(first);
  await expect(texts(page)).toHaveText(['First', 'Still going.']);
  await expect(composer(page)).toHaveValue('');

  await titles(page).filter({ hasText: 'Second' }).click();
  await page.reload();
  await expect(texts(page)).toHaveText(['Second', 'Two.']);
  await expect(composer(page)).toHaveValue('A draft');

  await page.goto('/c/unknown');
  await expect(page.getByText('isn’t in this browser')).toBeVisible();
});

test('conversations can be searched in Chinese, renamed, pinned, deleted and restored', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  await converse(page, infly, 'Old', '徐汇滨江适合散步。');
  await button(page, 'New chat').click();
  await converse(page, infly, 'New', 'Nothing.');

  await page.keyboard.press('Control+K');
  await page.keyboard.insertText('滨江');
  await expect(titles(page)).toHaveText(['Old徐汇滨江适合散步。']);
  await page.getByRole('searchbox').clear();

  await choose(page, 'Old', 'Rename');
  await page.keyboard.insertText('Walks');
  await page.keyboard.press('Enter');
  await choose(page, 'Walks', 'Pin');
  await expect
    .poll(() => readStore(page, 'conversations'))
    .toContainEqual(expect.objectContaining({ title: 'Walks', pinned: 1 }));
  await page.reload();
  await expect(titles(page)).toHaveText(['Walks', 'New']);

  await choose(page, 'Walks', 'Delete');
  await expect(titles(page)).toHaveText(['New']);
  expect(
    JSON.stringify([await readStore(page, 'messages'), await readStore(page, 'pieces')]),
  ).not.toMatch(/"Old"|散步/);
  await button(page, 'Undo').click();
  await titles(page).filter({ hasText: 'Walks' }).click();
  await expect(texts(page)).toHaveText(['Old', '徐汇滨江适合散步。']);
});

test('edits and regenerations are branches, and nothing is overwritten', async ({
  page,
  context,
  infly,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('/');
  await converse(page, infly, 'Tea?', '**Green**.');
  await button(lastAnswer(page), 'Copy').click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('**Green**.');

  await button(page, 'Regenerate').click();
  (await infly.next()).text('Black.').finish();
  await expect(lastAnswer(page)).toContainText('2 / 2');
  await button(page, 'Edit').click();
  await page.getByLabel('Edit your message').fill('Coffee?');
  await page.keyboard.press('Enter');
  const model = await infly.next();
  expect(model.body.messages.slice(1)).toEqual([{ role: 'user', content: 'Coffee?' }]);
  model.text('Espresso.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');

  await page.reload();
  await expect(texts(page)).toHaveText(['Coffee?', 'Espresso.']);
  await button(page, 'Previous version').click();
  await expect(texts(page)).toHaveText(['Tea?', 'Black.']);
  await button(lastAnswer(page), 'Previous version').click();
  await expect(texts(page)).toHaveText(['Tea?', 'Green.']);
});

test('two tabs share a conversation, and one takes over when the other closes', async ({
  page,
  context,
  infly,
}) => {
  await page.goto('/');
  await converse(page, infly, 'One', 'A.');
  const other = await context.newPage();
  await other.goto(page.url());
  await choose(page, 'One', 'Pin');
  await send(other, 'Two');
  const model = (await infly.next()).text('B');
  await expect(texts(page)).toHaveText(['One', 'A.', 'Two', 'B']);

  await other.close();
  model.text('C.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  await page.reload();
  await expect(texts(page)).toHaveText(['One', 'A.', 'Two', 'BC.']);
  await expect(page.getByRole('heading', { name: 'Pinned' })).toBeVisible();
});

for (const [fault, breakStorage] of Object.entries({
  full() {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  },
  unavailable() {
    Object.defineProperty(window, 'indexedDB', { value: undefined });
  },
})) {
  test(`when storage is ${fault}, the chat goes on and says that it isn’t saving`, async ({
    page,
    infly,
  }) => {
    await page.addInitScript(`(function ${breakStorage})()`);
    await page.goto('/');
    await converse(page, infly, 'One', 'A.');
    expect((await converse(page, infly, 'Two', 'B.')).messages).toHaveLength(4);
    await expect(page.getByText('isn’t being saved')).toBeVisible();
  });
}

test('settings belong to one conversation, and reach the model', async ({ page, infly }) => {
  await page.goto('/');
  await chooseFromMenu(page, 'Settings');
  await page.getByLabel('Instructions').fill('Be brief.');
  await page.getByLabel('Temperature').fill('0.2');
  await page.getByLabel('Get time').uncheck();
  await button(page, 'Done').click();
  await send(page, 'Weather?');
  const model = await infly.next();
  expect(model.body.temperature).toBe(0.2);
  expect(model.body.messages[0].content).toContain('Be brief.');
  expect(model.body.tools.map((tool) => tool.function.name)).not.toContain('get_time');
  model.call('get_weather', { location: '北京', unit: 'c' }).finish();
  (await infly.next()).text('Cold.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');

  await chooseFromMenu(page, 'Settings');
  await page.getByRole('radio', { name: /No tools Infly General/ }).check();
  await button(page, 'Done').click();
  const withoutTools = await converse(page, infly, 'So?', 'A coat.');
  expect(withoutTools).toMatchObject({ model: 'inf-chat-v1' });
  expect(JSON.stringify(withoutTools)).not.toMatch(/"tool(s|_calls)?"/);
  expect(withoutTools.messages[2].content).toContain('get_weather');

  await button(page, 'New chat').click();
  const fresh = await converse(page, infly, 'Hi', 'Hello.');
  expect(fresh.model).toBe('inf-chat-int-v1');
  expect(fresh.messages[0].content).not.toContain('Be brief.');
});

test('Stop in a tab that only watches keeps all that the other tab received', async ({
  page,
  context,
  infly,
}) => {
  await page.goto('/');
  await send(page, 'Time?');
  const model = (await infly.next()).text('Looking.');
  const watcher = await context.newPage();
  await watcher.goto(page.url());
  await expect(texts(watcher)).toHaveText(['Time?', 'Looking.']);
  model.call('get_time', {}).finish();
  await infly.next();
  await expect(page.locator('[data-tool]')).toHaveAttribute('data-state', 'done');
  await watcher.keyboard.press('Escape');

  await button(watcher, 'Retry').click();
  expect((await infly.next()).body.messages.at(-1).role).toBe('tool');
  await expect(watcher.locator('[data-tool]')).toHaveAttribute('data-state', 'done');
});

test('without Web Locks, as over plain HTTP, a reply still finds a receiver', async ({
  page,
  context,
  infly,
}) => {
  await context.addInitScript(() =>
    Object.defineProperty(navigator, 'locks', { value: undefined }),
  );
  await page.goto('/');
  await send(page, 'Count');
  const model = (await infly.next()).text('One ');
  await expect
    .poll(() => readStore(page, 'messages'))
    .toContainEqual(expect.objectContaining({ resume: expect.anything() }));
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(texts(other)).toHaveText(['Count', 'One']);
  model.text('two ');
  await expect(texts(other)).toHaveText(['Count', 'One two']);
  await other.close();
  model.text('three').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  await expect(texts(page)).toHaveText(['Count', 'One two three']);
});

test('a reply goes on when the tab that took it over closes unnoticed', async ({
  page,
  context,
  infly,
}) => {
  const stored = (part) =>
    expect.poll(() => readStore(page, 'messages')).toContainEqual(expect.objectContaining(part));
  await context.addInitScript(() =>
    Object.defineProperty(navigator, 'locks', { value: undefined }),
  );
  await page.goto('/');
  await send(page, 'Count');
  const model = (await infly.next()).text('One ');
  await stored({ resume: expect.anything() });
  const other = await context.newPage();
  await other.goto(page.url());
  await stored({ runs: 2 });
  await other.close();
  model.text('two').finish();
  await stored({ events: expect.arrayContaining([expect.objectContaining({ type: 'finish' })]) });
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  await expect(texts(page)).toHaveText(['Count', 'One two']);
});

test('a double click, Escape in search and a reload elsewhere leave a reply running', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  await composer(page).fill('Count');
  await button(page, 'Send').dblclick();
  const model = (await infly.next()).text('One ');
  await expect(texts(page)).toHaveText(['Count', 'One']);
  await page.getByRole('searchbox').press('Escape');
  await button(page, 'New chat').click();
  await page.reload();
  model.text('two').finish();
  await expect
    .poll(async () => JSON.stringify(await readStore(page, 'messages')))
    .toContain('One two');
});

test('what is being written survives a reload, a second tab, and Delete then Undo', async ({
  page,
  context,
  infly,
}) => {
  await page.goto('/');
  await chooseFromMenu(page, 'Settings');
  await expect(page.getByText('Model default')).toBeVisible();
  await page.getByLabel('Instructions').fill('Be brief.');
  await page.reload();
  expect((await converse(page, infly, 'One', 'A.')).messages[0].content).toContain('Be brief.');
  await button(page, 'New chat').click();
  await converse(page, infly, 'Two', 'B.');
  await button(page, 'Edit').click();
  await page.getByLabel('Edit your message').fill('Two, edited');

  const other = await context.newPage();
  await other.goto(page.url());
  await composer(page).fill('Begun here');
  await expect(composer(other)).toHaveValue('Begun here');
  await composer(other).fill('Begun here, ended there');
  await expect(composer(page)).toHaveValue('Begun here, ended there');
  await other.close();
  await page.reload();

  for (const title of ['Two', 'One']) {
    await choose(page, title, 'Delete');
    await expect(button(page, 'Undo')).toBeFocused();
  }
  await expect(titles(page)).toHaveCount(0);
  await page.keyboard.press('Enter');
  await expect(titles(page)).toHaveText(['One']);
  await page.keyboard.press('Enter');
  await expect(titles(page).first()).toBeFocused();
  await expect(composer(page)).toHaveValue('Begun here, ended there');
  await expect(page.getByLabel('Edit your message')).toHaveValue('Two, edited');
});

test('a search hit opens its branch at its place, and the arrows keep the focus', async ({
  page,
  infly,
}) => {
  const filler = 'Filler.\n\n'.repeat(40);
  await page.goto('/');
  await converse(page, infly, 'Walks?', `${filler}徐汇**滨江**很美\n\n${filler}`);
  for (const answer of ['Second.', 'Third.']) {
    await button(page, 'Regenerate').click();
    (await infly.next()).text(answer).finish();
    await expect(texts(page).last()).toHaveText(answer);
  }
  await button(page, 'New chat').click();
  await page.getByRole('searchbox').fill('汇滨江很');
  await page.locator('nav mark').click();
  await expect(lastAnswer(page).getByText('徐汇滨江很美')).toBeInViewport();

  await button(page, 'Next version').press('Enter');
  await page.keyboard.press('Enter');
  await expect(texts(page).last()).toHaveText('Third.');
});

test('a limit’s wait runs out, Today becomes Yesterday, and Export works offline', async ({
  page,
  context,
}) => {
  const { problem } = limitError('rate-limit', {
    values: { limit: 1, seconds: 40 },
    retryAfterSeconds: 40,
  });
  await page.route('/api/chat', (route) => route.fulfill({ status: 429, json: { problem } }));
  await page.clock.install({ time: new Date(2027, 0, 4, 12) });
  await page.goto('/');
  const exporter = page.waitForResponse(
    async (response) =>
      response.url().endsWith('.js') && (await response.text()).includes('export-failed'),
  );
  await send(page, 'Hi');
  await expect(lastAnswer(page)).toContainText('in 40 seconds');
  await page.clock.fastForward(10_000);
  await expect(lastAnswer(page)).toContainText('Try again at');
  await page.clock.fastForward('23:00:00');
  await expect(lastAnswer(page)).toContainText('The wait is over');
  await expect(page.getByRole('heading', { name: 'Yesterday' })).toBeVisible();

  await exporter;
  await context.setOffline(true);
  expect((await downloaded(page, () => button(page, 'Export all').click())).text).toContain('"Hi"');
});

test.describe('on a phone', () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } });

  test('Enter starts a line, and a tap that closes an overlay does nothing else', async ({
    page,
  }) => {
    await page.goto('/');
    await send(page, 'A draft');
    const { x, y, width, height } = await button(page, 'Send').boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    for (const opener of ['Show or hide history', 'More']) {
      await button(page, opener).tap();
      await expect(page.getByRole('dialog')).toBeVisible();
      await page.touchscreen.tap(x + width / 2, y + height / 2);
      await expect(page.getByRole('dialog')).toHaveCount(0);
    }

    await button(page, 'Show or hide history').tap();
    await page.setViewportSize({ width: 844, height: 390 });
    await button(page.getByRole('dialog'), 'Show or hide history').tap();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await expect(composer(page)).toHaveValue('A draft\n');
  });
});
