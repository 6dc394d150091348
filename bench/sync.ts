// Times history sync in Chromium, against the production build and a Postgres on loopback.
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { signInPage, startOidc } from '../e2e/servers/oidc';
import { startPostgres } from '../e2e/servers/postgres';
import { startApp } from '../e2e/support/start-app';
import { seedFormat1 } from '../e2e/support/storage';
import { launchOptions } from '../scripts/find-browser.js';
import { timed } from './harness/workload';

const sample = JSON.parse(readFileSync('e2e/fixtures/format-1/database.json', 'utf8'));
const [conversation] = sample.conversations;
const messages = sample.messages.filter((one) => one.conversationId === conversation.id);

/** Copies of a stored conversation, each with ids of its own. */
function historyOf(count: number) {
  const ids = new RegExp([conversation, ...messages].map(({ id }) => id).join('|'), 'g');
  const json = JSON.stringify({ conversation, messages });
  const copies = Array.from({ length: count }, (_, n) => JSON.parse(json.replace(ids, `$&-${n}`)));
  return {
    conversations: copies.map((copy) => copy.conversation),
    messages: copies.flatMap((copy) => copy.messages),
  };
}

async function seconds(work: () => Promise<unknown>) {
  return Number(((await timed(work)) / 1000).toFixed(1));
}

const [oidc, postgres] = await Promise.all([startOidc(), startPostgres()]);
const app = await startApp({ ...oidc.env, DATABASE_URL: postgres.url });
const browser = await chromium.launch(launchOptions());
const newDevice = () => browser.newPage({ baseURL: app.url, locale: 'en-US' });
const synced = (page) => page.locator('[data-sync="synced"]').waitFor({ timeout: 300_000 });

const countHeld = (page) =>
  page.evaluate(`indexedDB.databases().then((all) => new Promise((resolve) => {
    const { name } = all.find(({ name }) => /@\\w+$/.test(name));
    indexedDB.open(name).onsuccess = ({ target }) => {
      const request = target.result.transaction('conversations').objectStore('conversations').count();
      request.onsuccess = () => resolve(request.result);
    };
  }))`);

try {
  for (const count of [100, 1000]) {
    const [laptop, phone, history] = [await newDevice(), await newDevice(), historyOf(count)];
    const email = `person-${count}@example.com`;
    await seedFormat1(laptop, history);
    await signInPage(laptop, app.url, email);
    const offer = laptop.getByRole('button', { name: /^Bring in/ });
    await offer.click();
    const bringIn = await seconds(async () => {
      await laptop.getByRole('button', { name: 'Move to my account' }).click();
      await laptop.getByRole('dialog').waitFor({ state: 'detached', timeout: 300_000 });
      await synced(laptop);
    });
    await signInPage(phone, app.url, email);
    const download = await seconds(() => synced(phone));
    const reopen = await seconds(() => phone.reload().then(() => synced(phone)));
    const megabytes = Number((Buffer.byteLength(JSON.stringify(history)) / 1e6).toFixed(1));
    console.log({ count, megabytes, arrived: await countHeld(phone), bringIn, download, reopen });
    await Promise.all([laptop.close(), phone.close()]);
  }
} finally {
  await Promise.all([browser.close(), app.stop(), oidc.close(), postgres.stop()]);
}
