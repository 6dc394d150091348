// The main job in a real Firefox and WebKit. docs/browsers.md says what to install.
import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { startInfly } from '../servers/infly';
import { startShop } from '../servers/shop';
import { NO_LIMITS, startApp } from '../support/start-app';
import { ENGINES, eventually, startBrowser } from './start-browser';

const SCREENSHOTS = 'test-results/engines';
const COMPOSER = 'textarea[name="message"]';
const AMOUNT = 'textarea[data-field="amount"]';
const [ENTER, BACKSPACE] = ['\uE007', '\uE003'];
const button = (name) => `//button[normalize-space()="${name}" or @aria-label="${name}"]`;

const ANSWER = `**华东**最高。The share is $\\frac{a}{b}$:

$$\\sum_{i=1}^{n} x_i = \\begin{pmatrix} 1 & 2 \\\\ 3 & 4 \\end{pmatrix}$$

\`\`\`js
const total = 1;
\`\`\`

\`\`\`mermaid
flowchart LR
  Order --> Refund
\`\`\`
`;

async function mainJob(browser, { url, infly, shop, picture }) {
  const { click, command, run, sees, type } = browser;
  async function load(path, body = {}) {
    expect(await run(() => window.faults ?? [])).toEqual([]);
    await command(path, body);
    await run(() => {
      window.faults = [];
      for (const name of ['error', 'unhandledrejection', 'securitypolicyviolation']) {
        addEventListener(name, (at) => faults.push(`${at.message ?? at.reason ?? at.blockedURI}`));
      }
    });
    await sees(`${COMPOSER}:enabled`);
  }
  async function ask(text) {
    await type(COMPOSER, text + ENTER);
    await sees('[data-role="user"]', text);
    return infly.next();
  }

  const followsEnd = () =>
    eventually(() =>
      run(() => {
        const { scrollHeight, clientHeight, scrollTop } = document.querySelector('.thread');
        return scrollHeight - clientHeight - scrollTop;
      }),
    ).toBeLessThan(3);

  await command('/window/rect', { width: 1280, height: 1000 });
  await load('/url', { url });
  await picture('empty');

  const model = await ask('Refund order A-1');
  model.startCall('shop_refund').fragment('{"order": "A-');
  await sees('[data-field="order"]', 'A-');
  await picture('card');
  model.fragment('1", "amount": 120}').finish();
  await sees('[data-state="approval"]', 'Approve');
  await load('/refresh');
  await sees(`${AMOUNT}:enabled`);
  await click(AMOUNT);
  await type(AMOUNT, `${BACKSPACE.repeat(3)}80.5`);
  await picture('approval');
  await click(button('Approve'));
  (await infly.next()).text('Refunded.').finish();
  await sees('[data-status="done"]', 'Refunded.');
  expect(shop.refunds).toMatchObject([{ order: 'A-1', amount: 80.5 }]);

  // WebDriver can't work a file dialog, but can type a path into an input that is in the page.
  await run(() => {
    HTMLInputElement.prototype.click = function () {
      document.body.append(Object.assign(this, { id: 'picker' }));
    };
  });
  await click(button('Attach files'));
  await type('#picker', resolve('evals/sample-orders.csv'));
  await sees('[data-file="sample-orders.csv"]', 'columns');
  const sql = 'SELECT region, sum(amount) AS total FROM t1 GROUP BY 1 ORDER BY 1';
  (await ask('Chart it by region')).call('query_data', { sql }).finish();
  (await infly.next()).call('create_chart', { type: 'bar', title: '各地区金额', sql }).finish();
  const answering = (await infly.next()).text('Here it is.\n\n');
  await sees('[data-point="17039.19"]');
  await followsEnd();
  await picture('chart');

  // In the middle of the answer.
  await load('/refresh');
  await sees('[data-role="assistant"]', 'Here it is.');
  answering.text(ANSWER).finish();
  await sees('[data-status="done"]', 'total');
  await followsEnd();
  for (const part of ['math mtable', 'pre .code-keyword', '.markdown-diagram img'])
    await sees(part);
  await picture('answer');

  await load('/refresh');
  await sees('[data-file="sample-orders.csv"]', 'columns');
  await sees('[data-point="17039.19"]');
  await followsEnd();
  (await ask('And in all?')).call('query_data', { sql: 'SELECT sum(amount) FROM t1' }).finish();
  (await infly.next()).text('Done.').finish();
  await sees('[data-tool="query_data"] td', '51,246.16');
  await followsEnd();
  await command('/window/rect', { width: 500, height: 900 });
  await picture('narrow');
  await eventually(() => run(() => faults)).toEqual([]);
}

await mkdir(SCREENSHOTS, { recursive: true });
const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : Object.keys(ENGINES)) {
  const [infly, shop] = await Promise.all([startInfly(), startShop()]);
  const app = await startApp({ ...infly.env, ...shop.env, ...NO_LIMITS, PUBLIC_ACCESS: 'true' });
  let browser: Awaited<ReturnType<typeof startBrowser>> | undefined;
  const picture = (step) => browser?.screenshot(`${SCREENSHOTS}/${name}-${step}.png`);
  try {
    browser = await startBrowser(ENGINES[name]);
    await mainJob(browser, { url: app.url, infly, shop, picture });
    console.log(`ok    ${browser.version}`);
  } catch (error) {
    console.log(`fail  ${browser?.version ?? name}: ${error.stack}`);
    process.exitCode = 1;
    await picture('failure');
  } finally {
    await Promise.all([browser?.stop(), app.stop(), infly.close(), shop.close()]);
  }
}
