import { readFile } from 'node:fs/promises';
import { downloaded } from './support/storage';
import { attach, button, converse, csv, expect, lastAnswer, send, test } from './support/test';
import { violationsIn } from './support/violations';

const FEES =
  'zone,day,fee\neast,2026-08-01,4000000\neast,2026-09-01,177292.90\nwest,2026-09-01,1250';
const SUMS = 'SELECT zone, sum(fee) AS fee FROM t1 GROUP BY 1 ORDER BY 1';

async function answer({ page, infly }, [tool, input], text, file = FEES) {
  await page.goto('/');
  await attach(page, csv('fees.csv', file));
  await send(page, 'Fees by zone?');
  (await infly.next()).call(tool, input).finish();
  (await infly.next()).text(text).finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
}

test('a found figure leads to its cell, and a slip to a check by query', async ({
  page,
  infly,
  context,
}) => {
  const text =
    'East took **¥4.18M**, or 4,717,292.90 exactly.\n\n| # | Fee |\n|--|--|\n| 2 | 1,250 |';
  await answer({ page, infly }, ['query_data', { sql: SUMS }], text);
  await expect(page.locator('[data-figure="found"]')).toHaveText(['¥4.18M', '1,250']);
  await expect(page.locator('[data-figure-count]')).toContainText(
    '2 figures found in the results1 not found',
  );

  await page.getByText('¥4.18M').hover();
  const source = page.getByRole('dialog');
  await expect(source).toContainText(/4,177,292.9.*fee · Row 1 · east.*Query data.*fees\.csv/);
  expect(await violationsIn(page)).toEqual([]);
  await button(source, 'Open it there').click();
  await expect(page.locator('[data-marked]')).toHaveText('4,177,292.90');

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.locator('.markdown p').selectText();
  await page.keyboard.press('ControlOrMeta+c');
  const copied = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0].getType('text/html')).text(),
  );
  expect(copied).toContain('<strong>¥4.18M</strong>');

  await page.reload();
  await page.locator('[data-figure="missing"]').focus();
  await expect(source).toContainText(/Nearest value4,177,292.9/);
  for (const key of ['Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
  const model = await infly.next();
  expect(model.body.messages.at(-1).content).toMatch(/by query.*4,717,292\.90$/);
  model.text('Sorry.').finish();

  await button(page, 'Share').click();
  await page.getByLabel('Redact').fill('4177292.90');
  await page.getByRole('dialog').locator('summary').first().click();
  await expect(page.getByRole('dialog').getByText(/East took/)).toContainText('East took ███,');
});

test('a chat with no results has no marks', async ({ page, infly }) => {
  await page.goto('/');
  await converse(page, infly, 'Is 1,200 much?', 'About 1,200 or 3,400.');
  await expect(button(lastAnswer(page), 'Copy')).toBeVisible();
  await expect(page.locator('[data-figure], [data-figure-count]')).toHaveCount(0);
});

test('a step is edited and run with no model, an error keeps the edit, and the model learns of both', async ({
  page,
  infly,
}) => {
  await answer({ page, infly }, ['query_data', { sql: SUMS }], 'See above.');
  const card = page.locator('[data-tool="query_data"]').first();
  await expect(card.getByRole('cell', { name: 'west' })).toBeVisible();
  await expect(card.locator('[data-field="sql"]')).toBeHidden();
  await button(card, 'How it was made').click();
  await expect(card.getByRole('link', { name: 't1' })).toBeVisible();

  await button(card, 'Edit and run').click();
  await card.getByLabel('SQL').fill("SELECT sum(fees) AS west FROM t1 WHERE zone = 'west'");
  await button(card, 'Run').click();
  await expect(card).toContainText('The query failed');
  await card
    .getByLabel('SQL')
    .fill((await card.getByLabel('SQL').inputValue()).replace('fees', 'fee'));
  await button(card, 'Run').click();
  await expect(lastAnswer(page).locator('.headline td')).toHaveText('1,250.00');
  await expect(card.getByRole('cell', { name: '4,177,292.90' })).toBeVisible();
  expect(infly.exchanges).toHaveLength(2);

  await page.reload();
  const { messages } = await converse(page, infly, 'And now?', 'West has 1,250.');
  expect(JSON.stringify(messages)).toMatch(/4177292\.9.*zone = 'west'.*made this call themselves/);
});

test('a chart switches its type, writes its dates out and downloads as PNG', async ({
  page,
  infly,
}) => {
  const sql = 'SELECT day, zone, sum(fee) FROM t1 GROUP BY ALL ORDER BY ALL';
  await answer({ page, infly }, ['create_chart', { type: 'stacked', title: 'Fees', sql }], 'Done.');
  const chart = page.locator('figure');
  await expect(chart.locator('[data-point] rect')).toHaveCount(3);
  await expect(chart.locator('svg[role="img"]')).toContainText(/Aug 2026.*Sep 2026.*179K/);
  await expect(button(chart, 'Pie')).toBeDisabled();
  await button(chart, 'Bar').click();
  await expect(chart.locator('[data-point] path')).toHaveCount(3);
  const { download } = await downloaded(page, () => button(chart, 'Download PNG').click());
  const png = await readFile(await download.path());
  expect([String(png.subarray(1, 4)), png.readUInt32BE(16)]).toEqual(['PNG', 1600]);
});

test('a wide table leads with its telling columns, keeps a choice and opens a row', async ({
  page,
  infly,
}) => {
  const file = [
    'id,url,html_url,ref,pin,lock,body,state,number,title',
    ...[1, 2, 3].map(
      (n) =>
        `9${n},https://a.example/api/${n},https://a.example/${n},,0,0,javascript:x,open,${n},Bug ${n}`,
    ),
  ].join('\n');
  await answer({ page, infly }, ['query_data', { sql: 'FROM t1' }], 'Done.', file);
  const table = page.locator('[data-table="t2"]');
  await expect(table.locator('thead')).toContainText(/^numbertitlestate/);
  await button(table, 'Columns').click();
  await page.getByRole('checkbox', { name: 'state' }).uncheck();
  await button(page, 'Done').click();
  await page.reload();
  await expect(table.locator('th')).toHaveCount(9);
  await button(table, 'Open row 2').click();
  await expect(page.getByRole('dialog')).toContainText(/titleBug 2stateopen.*Empty: ref/);
  await expect(page.getByRole('dialog').getByRole('link')).toHaveText([
    'https://a.example/2',
    'https://a.example/api/2',
  ]);
});
