import { test as base } from '@playwright/test';
import { startInfly } from '../servers/infly';
import { NO_LIMITS, startApp } from './start-app';

export { expect } from '@playwright/test';
export { NO_LIMITS };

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
  baseURL: ({ app }, use) => use(app.url),
});

export async function send(page, text) {
  const composer = page.locator('textarea[name="message"]');
  await composer.fill(text);
  await composer.press('Enter');
}
