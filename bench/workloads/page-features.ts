import { mkdir, writeFile } from 'node:fs/promises';
import type { BrowserContext } from '@playwright/test';
import Papa from 'papaparse';
import { makeOrders } from '../../e2e/servers/orders-api';
import { button, chooseFromMenu } from '../../e2e/support/test';
import { answer, history, toDeltas } from '../harness/content';
import { writerFor } from '../harness/model';
import { withOrders } from '../harness/orders';
import { type Side, withProduct } from '../harness/side';
import { storeHistory } from '../harness/store-history';
import { openTab } from '../harness/tab';
import { tenfold, timed, type Workload } from '../harness/workload';

async function moveHistory(profile: BrowserContext, side: Side, scale: number) {
  const chats = Array.from({ length: 100 * scale }, (_, n) =>
    history(n === 1 ? 20 * scale : 6, n * 10),
  );
  const { page, until } = await openTab(profile, side, await storeHistory(profile, side, chats));
  await until('[data-status="done"]', 3);
  const switching = await timed(async () => {
    await page.locator('nav a[href="/c/bench-1"]').click();
    await until('[data-status="done"]', 10 * scale);
  });

  const downloading = page.waitForEvent('download');
  const exporting = await timed(() =>
    Promise.all([button(page, 'Export all').click(), downloading]),
  );
  const file = await (await downloading).path();

  // To the browser this is another site, with nothing stored.
  await page.goto(side.pageUrl.replace('127.0.0.1', 'localhost'));
  await until('textarea[name="message"]:enabled');
  const importing = await timed(async () => {
    await page.locator('input[accept^=".json"]').setInputFiles(file);
    await page.getByText(/\d added/).waitFor();
  });
  return {
    'Switching to 20 → 200 messages': switching,
    'Exporting 100 → 1,000 conversations': exporting,
    'Importing them': importing,
  };
}

async function attachFile(profile: BrowserContext, side: Side, scale: number) {
  const rows = 20_000 * scale;
  const file = 'test-results/orders.csv';
  await mkdir('test-results', { recursive: true });
  await writeFile(file, Papa.unparse(makeOrders(rows)));
  const { page } = await openTab(profile, side);
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: /^Attach/ }).click();
  const ms = await timed(async () => {
    await (await choosing).setFiles(file);
    await page.getByText(`${rows.toLocaleString('en')} rows`).waitFor();
  });
  const sql = 'SELECT * FROM t1 ORDER BY amount DESC';
  side.model.answer = (exchange) => exchange.call('query_data', { sql }).finish();
  await page.locator('textarea[name="message"]').press('Enter');
  await button(page, 'Save as report').waitFor();
  const saving = await timed(async () => {
    for (const name of ['Save as report', 'Save report']) await button(page, name).click();
    await button(page, 'Ask about this').waitFor();
  });
  const refreshing = await timed(async () => {
    await button(page, 'Refresh').click();
    await page.getByText('Changes are since').waitFor();
  });
  return {
    'Attaching 20,000 → 200,000 rows of CSV': ms,
    'Saving a report that shows them': saving,
    'Refreshing it in the page': refreshing,
  };
}

async function lookBack(profile: BrowserContext, side: Side, scale: number) {
  const { page, stream, until } = await openTab(profile, side);
  await stream(answer(2000 * scale), 10_000);
  const inspecting = await timed(async () => {
    await button(page, 'Inspect').click();
    await until('[data-phase]');
  });
  const replaying = await timed(async () => {
    await chooseFromMenu(page, 'Replay');
    await page.getByRole('slider').press('End');
    await until('dialog .markdown table', 2 * scale);
  });
  return {
    'The inspector, 2,000 → 20,000 tokens': inspecting,
    'A replay of them, to its end': replaying,
  };
}

async function findTool(profile: BrowserContext, side: Side) {
  const { page } = await openTab(profile, side);
  const ms = await timed(async () => {
    await chooseFromMenu(page, 'Tools');
    await page.getByLabel('Search tools').fill('parcel_99');
    await page.locator('[data-listed-tool="shop_create_parcel_99"]').waitFor();
  });
  return { 'Finding one of 100 → 1,000 tools in the panel': ms };
}

async function compareModels(profile: BrowserContext, side: Side, scale: number) {
  const { page, until } = await openTab(profile, side);
  const deltas = toDeltas(answer(2000 * scale).text);
  side.model.answer = (exchange) => {
    deltas.forEach(writerFor(exchange, 'answer'));
    exchange.finish();
  };
  await button(page, 'Compare models').click();
  await page.locator('[aria-pressed="true"]').nth(1).waitFor();
  await page.locator('textarea[name="message"]').fill('And this week?');
  const ms = await timed(async () => {
    await page.keyboard.press('Enter');
    await until('article[data-status="done"]', 2);
  });
  return { 'Comparing two answers of 2,000 → 20,000 tokens': ms };
}

export const pageFeatures: Workload = {
  runs: { product: 1 },
  measure: (_, profile) =>
    tenfold((scale) =>
      withOrders(100 * scale, (api) =>
        withProduct({ ...api.env, INSPECTOR: 'true' }, async (side) => ({
          ...(await lookBack(profile, side, scale)),
          ...(await compareModels(profile, side, scale)),
          ...(await findTool(profile, side)),
          ...(await moveHistory(profile, side, scale)),
          ...(await attachFile(profile, side, scale)),
        })),
      ),
    ),
};
