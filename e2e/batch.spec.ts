import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDesk } from './servers/desk';
import { NO_LIMITS, startApp } from './support/start-app';
import { downloaded } from './support/storage';
import { button, expect, lastAnswer, send, test } from './support/test';
import { violationsIn } from './support/violations';

test.use({ baseURL: undefined });

const CLOSE = {
  tool: 'desk_edit',
  sql: "SELECT id, 'stale' AS note, title, state FROM t1",
  arguments: { state: 'closed' },
};
const card = (page) => page.locator('[data-tool="call_for_each"]').last();
const counts = (page) =>
  expect.poll(() => card(page).locator('[data-count]').allInnerTexts(), { timeout: 20_000 });

async function open({ page, infly, own }, rows, settings) {
  const desk = await own(startDesk(rows, settings));
  const env = {
    ...infly.env,
    ...NO_LIMITS,
    ...desk.env,
    ACCESS_CODE: 'open sesame',
    DATA_DIR: await mkdtemp(join(tmpdir(), 'batch-')),
  };
  const app = await own(startApp(env));
  await page.request.post(`${app.url}/api/access`, { data: { code: env.ACCESS_CODE } });
  await page.goto(app.url);
  await send(page, 'Close them');
  (await infly.next()).call('desk_list', {}).finish();
  return { desk, app, env, model: await infly.next() };
}

test('rows are filtered, unticked, edited and tried, and one approval sends what is shown', async ({
  page,
  infly,
  own,
}) => {
  const { desk, app, model } = await open({ page, infly, own }, 12);
  model.call('call_for_each', CLOSE).finish();
  await card(page).getByLabel('Filter rows').fill('(1');
  await expect(card(page).getByRole('row')).toHaveCount(5);
  await card(page).getByLabel('Tick all rows shown').uncheck();
  await card(page).getByLabel('Filter rows').fill('');

  await card(page).getByRole('button', { name: 'Edit note in row 2:' }).click();
  await page.keyboard.type('x'.repeat(20));
  await expect(card(page).locator('[data-status="invalid"]')).toHaveCount(1);
  await card(page).getByLabel('note', { exact: true }).fill('by hand');
  await card(page).getByLabel('Row 2', { exact: true }).first().focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  expect(await violationsIn(page, '[data-tool="call_for_each"]')).toEqual([]);

  await page.reload();
  await button(page, 'Try one first').click();
  await expect(button(page, 'Approve 6 rows')).toBeEnabled();
  expect(desk.writes).toEqual([{ id: 2, note: 'by hand', state: 'closed' }]);

  desk.meddle = async (id) => ({ 4: [422], 5: [500] })[id];
  await button(page, 'Approve 6 rows').dblclick();
  const next = await infly.next();
  expect(next.body.messages.at(-1).content).toContain('5 done, 1 failed, 5 not run, 1 unknown');
  next.text('Closed.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  const { text } = await downloaded(page, () => button(card(page), 'Download CSV').click());
  expect(text).toMatch(/"closed",2,"by hand".*"done"/);

  desk.meddle = async () => {};
  await button(page, 'Run remaining rows…').click();
  await expect(card(page).getByLabel('Row 5', { exact: true })).toBeDisabled();
  await card(page).getByLabel('Row 4', { exact: true }).check();
  await button(page, 'Approve 1 row').click();
  await expect(lastAnswer(page)).toContainText('Your step');
  await counts(page).toEqual(['Not run 5', 'Done 6', 'Unknown 1']);
  expect(desk.writes.map(({ id }) => id).sort()).toEqual([2, 4, 4, 5, 6, 7, 8, 9]);
  expect(app.log().match(/"event":"audit".*desk_edit.*"started"/g)).toHaveLength(8);
});

test('after kill -9 and after Stop each of 5,000 rows is as the service saw it, and the rest can go on', async ({
  page,
  infly,
  own,
}) => {
  const { desk, app, env, model } = await open({ page, infly, own }, 5000, { concurrency: 2 });
  model.call('call_for_each', CLOSE).finish();
  desk.meddle = (id) => (id > 10 ? new Promise(() => {}) : undefined);
  await button(page, 'Approve 5,000 rows').click();
  await expect.poll(() => desk.writes.length).toBe(12);
  await app.stop();
  await own(startApp({ ...env, PORT: app.port }));
  await page.reload();
  await counts(page).toEqual(['Done 10', 'Unknown 2', 'Not run 4,988']);

  const held = [];
  desk.meddle = () => new Promise((resolve) => held.push(resolve));
  await button(page, 'Run remaining rows…').click();
  await button(page, 'Approve 4,988 rows').click();
  await expect.poll(() => held.length).toBe(2);
  const stopped = page.waitForResponse((response) => response.request().method() === 'DELETE');
  await button(page, 'Stop').click();
  await stopped;
  for (const release of held) release();
  await counts(page).toEqual(['Done 12', 'Unknown 2', 'Not run 4,986']);
  expect(desk.writes.map(({ id }) => id).sort((a, b) => a - b)).toEqual(
    Array.from({ length: 14 }, (_, at) => at + 1),
  );
});

test('several calls that wait are approved together with their edits, or denied together', async ({
  page,
  infly,
  own,
}) => {
  const { desk, model } = await open({ page, infly, own }, 3);
  const both = (exchange) =>
    exchange
      .call('desk_edit', { id: 1, note: 'a' })
      .call('desk_edit', { id: 2, note: 'b' }, 1)
      .finish();
  both(model);
  await page.getByLabel('note', { exact: true }).last().fill('edited');
  await button(page, 'Approve all').click();
  both(await infly.next());
  expect(desk.writes.toSorted((a, b) => a.id - b.id)).toEqual([
    { id: 1, note: 'a' },
    { id: 2, note: 'edited' },
  ]);
  await expect(page.locator('[data-state="approval"]')).toHaveCount(2);
  await button(page, 'Deny all').click();
  (await infly.next()).text('Left alone.').finish();
  await expect(page.locator('[data-state="denied"]')).toHaveCount(2);
  expect(desk.writes).toHaveLength(2);
});
