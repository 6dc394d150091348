import { readFile } from 'node:fs/promises';
import type { BrowserContext, Page } from '@playwright/test';
import Papa from 'papaparse';
import { makeOrders } from '../../e2e/servers/orders-api';
import { answer, history } from '../harness/content';
import { withOrders } from '../harness/orders';
import { type Side, withProduct } from '../harness/side';
import { storeHistory } from '../harness/store-history';
import { openTab } from '../harness/tab';
import { tenfold, timed, type Workload } from '../harness/workload';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function fromMenu(page: Page, name: string) {
  await button(page, 'More').click();
  await page.getByRole('menuitem', { name, exact: true }).click();
}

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
  const buffer = await readFile(await (await downloading).path());

  // To the browser this is another site, with nothing stored.
  await page.goto(side.pageUrl.replace('127.0.0.1', 'localhost'));
  await until('textarea[name="message"]:enabled');
  const importing = await timed(async () => {
    await page
      .locator('input[accept^=".json"]')
      .setInputFiles({ name: 'chats.json', mimeType: 'application/json', buffer });
    await page.getByText(`${(100 * scale).toLocaleString('en')} added`).waitFor();
  });
  return {
    'Switching to 20 → 200 messages': switching,
    'Exporting 100 → 1,000 conversations': exporting,
    'Importing them': importing,
  };
}

async function attachFile(profile: BrowserContext, side: Side, scale: number) {
  const rows = 20_000 * scale;
  const buffer = Buffer.from(Papa.unparse(makeOrders(rows)));
  const { page } = await openTab(profile, side);
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: /^Attach/ }).click();
  const ms = await timed(async () => {
    await (await choosing).setFiles({ name: 'orders.csv', mimeType: 'text/csv', buffer });
    await page.getByText(`${rows.toLocaleString('en')} rows`).waitFor();
  });
  return { 'Attaching 20,000 → 200,000 rows of CSV': ms };
}

async function lookBack(profile: BrowserContext, side: Side, scale: number) {
  const { page, stream, until } = await openTab(profile, side);
  await stream(answer(2000 * scale), 10_000);
  const inspecting = await timed(async () => {
    await button(page, 'Inspect').click();
    await until('[data-phase]');
  });
  const replaying = await timed(async () => {
    await fromMenu(page, 'Replay');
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
    await fromMenu(page, 'Tools');
    await page.getByLabel('Search tools').fill('parcel_99');
    await page.getByRole('checkbox', { name: 'shop_create_parcel_99', exact: true }).waitFor();
  });
  return { 'Finding one of 100 → 1,000 tools in the panel': ms };
}

export const pageFeatures: Workload = {
  runs: { product: 1 },
  measure: (_, profile) =>
    tenfold((scale) =>
      withOrders(100 * scale, (api) =>
        withProduct({ ...api.env, INSPECTOR: 'true' }, async (side) => ({
          ...(await lookBack(profile, side, scale)),
          ...(await findTool(profile, side)),
          ...(await moveHistory(profile, side, scale)),
          ...(await attachFile(profile, side, scale)),
        })),
      ),
    ),
};
