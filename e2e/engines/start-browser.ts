// Playwright drives only its own patched Firefox and WebKit, so the real ones get plain WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { freePort } from '../servers/listen';

export const ENGINES = {
  firefox: {
    driver: 'geckodriver',
    capabilities: { 'moz:firefoxOptions': { binary: process.env.FIREFOX_PATH } },
  },
  webkit: { driver: 'WebKitWebDriver', capabilities: {} },
};

export const eventually = (read, message) => expect.poll(read, { message, timeout: 30_000 });

export async function startBrowser({ driver, capabilities }) {
  const port = await freePort();
  const child = spawn(driver, [`--port=${port}`], { stdio: 'ignore' });
  await once(child, 'spawn');

  async function request(path, body, method = body ? 'POST' : 'GET') {
    const url = `http://127.0.0.1:${port}${path}`;
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (value?.error) throw new Error(`${value.error}: ${value.message} ${JSON.stringify(body)}`);
    return value;
  }

  await eventually(() => request('/status').catch(() => {})).toBeTruthy();
  const alwaysMatch = { ...capabilities, timeouts: { implicit: 30_000 } };
  const session = await request('/session', { capabilities: { alwaysMatch } }).catch((error) => {
    child.kill();
    throw error;
  });
  const command = (path, ...rest) => request(`/session/${session.sessionId}${path}`, ...rest);
  const run = (job, ...args) =>
    command('/execute/sync', { script: `return (${job})(...arguments)`, args });

  /** `selector` is CSS, or XPath if it starts with a slash. */
  async function find(selector) {
    const using = selector.startsWith('/') ? 'xpath' : 'css selector';
    return `/element/${Object.values(await command('/element', { using, value: selector }))}`;
  }

  return {
    version: `${session.capabilities.browserName} ${session.capabilities.browserVersion}`,
    command,
    run,
    click: async (selector) => command(`${await find(selector)}/click`, {}),
    type: async (selector, text) => command(`${await find(selector)}/value`, { text }),
    sees: (selector, text = '') =>
      eventually(
        () => run((css) => [...document.querySelectorAll(css)].at(-1)?.textContent, selector),
        selector,
      ).toEqual(expect.stringContaining(text)),
    screenshot: async (path) => writeFile(path, await command('/screenshot'), 'base64'),
    async stop() {
      await command('', undefined, 'DELETE').finally(() => child.kill());
    },
  };
}
