import { test as base, expect } from '@playwright/test';
import { startInfly } from '../servers/infly';
import { NO_LIMITS, startApp } from './start-app';
import { Visitor } from './visitor';

export { expect, NO_LIMITS };

/**
 * `baseURL` is an app with a key, which talks to the local `infly`. `demoApp` is one with no
 * key. Each worker starts them once.
 */
export const test = base.extend({
  inflyServer: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startInfly();
      await use(server);
      await server.close();
    },
    { scope: 'worker' },
  ],
  app: [
    async ({ inflyServer }, use) => {
      const app = await startApp({
        ...inflyServer.env,
        PUBLIC_ACCESS: 'true',
        WEATHER_SOURCE: 'sample',
        INSPECTOR: 'true',
        ...NO_LIMITS,
      });
      await use(app);
      await app.stop();
    },
    { scope: 'worker' },
  ],
  demoApp: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const app = await startApp(NO_LIMITS);
      await use(app);
      await app.stop();
    },
    { scope: 'worker' },
  ],
  infly: async ({ inflyServer }, use) => {
    await use(inflyServer);
    inflyServer.reset();
  },
  visitor: ({ app }, use) => use(new Visitor(app.url)),
  /** Hands what it is given back, and stops or closes it after the test. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  own: async ({}, use) => {
    const owned = [];
    await use(async (starting) => {
      const started = await starting;
      owned.push(started);
      return started;
    });
    await Promise.all(owned.map((one) => (one.stop ?? one.close).call(one)));
  },
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
  baseURL: ({ app }, use) => use(app.url),
});

export async function send(page, text) {
  const composer = page.locator('textarea[name="message"]');
  await composer.fill(text);
  await composer.press('Enter');
}

export const lastAnswer = (page) => page.locator('[data-role="assistant"]').last();

export const button = (within, name) => within.getByRole('button', { name, exact: true });

export const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

export async function attach(page, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Attach files').click(),
  ]);
  await chooser.setFiles(files);
}

export async function chooseFromMenu(page, name) {
  await button(page, 'More').click();
  await page.getByRole('menuitem', { name, exact: true }).click();
}

/** Asks, and has the model answer in one piece. Resolves with the request that the model got. */
export async function converse(page, infly, text, answer) {
  await send(page, text);
  const model = await infly.next();
  model.text(answer).finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  return model.body;
}
