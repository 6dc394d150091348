import assert from 'node:assert';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { DuckDBInstance } from '@duckdb/node-api';
import { startInfly } from '../../e2e/servers/infly';
import { makeOrders, startOrdersApi } from '../../e2e/servers/orders-api';
import { NO_LIMITS, startApp } from '../../e2e/support/start-app';
import { estimateTokens } from '../../lib/core/context/estimate-tokens';
import type { Exchange } from '../harness/model';
import { postTurn, question } from '../harness/post-turn';
import { openTab, type Tab } from '../harness/tab';
import type { Figure, Workload } from '../harness/workload';

const ROWS = 200_000;
const SUM = 'SELECT sum(amount) AS total FROM t1';
const totalOf = (rows: number) => (rows / 100) * 5040;

const call = (exchange: Exchange, name: string, input: object) =>
  exchange.startCall(name).fragment(JSON.stringify(input)).finish();

/** The product with an API of orders. Asked a number, its model fetches that many and sums them. */
async function withShop(measure: (shop: Shop) => Promise<Figure[]>) {
  const api = await startOrdersApi();
  const infly = await startInfly((exchange: Exchange) => {
    const { messages } = exchange.body;
    const results = messages.filter(({ role }) => role === 'tool');
    const count = Number.parseInt(messages.find(({ role }) => role === 'user')?.content ?? '', 10);
    if (results.length === 0) call(exchange, 'shop_listOrders', { count });
    else if (results.length === 1) call(exchange, 'query_data', { sql: SUM });
    else exchange.text(results[1]?.content ?? '').finish();
  });
  const app = await startApp({ ...infly.env, ...api.env, ...NO_LIMITS, PUBLIC_ACCESS: 'true' });
  try {
    api.bodyOf(ROWS);
    return await measure({ url: app.url, requests: infly.exchanges });
  } finally {
    await Promise.all([app.stop(), infly.close(), api.close()]);
  }
}

interface Shop {
  url: string;
  requests: Exchange[];
}

/** From the request to the last byte of the answer, which includes sending the rows on. */
async function sumInChat({ url, requests }: Shop, rows: number) {
  const start = performance.now();
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`${url}/api/chat`, {
    method: 'POST',
    headers,
    body: question(`${rows}`),
  });
  await response.body?.pipeTo(new WritableStream());
  const ms = performance.now() - start;
  assert(
    requests
      .at(-1)
      ?.body.messages.at(-1)
      ?.content.includes(`${totalOf(rows)}`),
    'Wrong sum',
  );
  return ms;
}

/** DuckDB reads the same rows from a JSON file into a table, and sums them. */
async function sumAlone(rows: number) {
  const folder = await mkdtemp(join(tmpdir(), 'bench-'));
  const file = join(folder, 'orders.json');
  await writeFile(file, JSON.stringify(makeOrders(rows)));
  const start = performance.now();
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  await connection.run('CREATE TABLE t1 AS FROM read_json($file)', { file });
  const [[total] = []] = (await connection.runAndReadAll(SUM)).getRows();
  const ms = performance.now() - start;
  instance.closeSync();
  await rm(folder, { recursive: true });
  assert.equal(Math.round(Number(total)), totalOf(rows));
  return ms;
}

export const tableSum: Workload = {
  runs: { product: 3 },
  measure: () =>
    withShop(async (shop) => {
      await Promise.all([sumAlone(1000), sumInChat(shop, 1000)]);
      const base = await sumAlone(ROWS);
      const value = await sumInChat(shop, ROWS);
      const tokens = shop.requests.map(({ body }) => estimateTokens(JSON.stringify(body)));
      return [
        {
          label: 'Summing 200,000 rows, DuckDB alone → chat',
          base,
          value,
          unit: 'ms',
          target: { times: 3 },
        },
        {
          label: 'Tokens in the largest request',
          value: Math.max(...tokens),
          unit: '',
          target: { atMost: 6000 },
        },
      ];
    }),
};

async function showOrders({ page, untilAnswers, until }: Tab, rows: number) {
  await page.locator('textarea[name="message"]').fill(`${rows}`);
  await page.keyboard.press('Enter');
  await untilAnswers(1);
  await page.locator('[data-tool="shop_listOrders"] summary').click();
  await until('[data-table="t1"] td');
  await setTimeout(2000);
}

const WATCH_TASKS = `window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask' })`;

export const tableScroll: Workload = {
  runs: { product: 1 },
  measure: (side, profile) =>
    withShop(async ({ url }) => {
      const tab = await openTab(profile, side, url);
      const { page } = tab;
      const takeTasks = () => page.evaluate<number[]>('longTasks.splice(0)');
      await page.evaluate(WATCH_TASKS);
      await showOrders(tab, ROWS);
      await page.locator('[data-table="t1"] section').hover();
      const arriving = Math.max(0, ...(await takeTasks()));

      let nodes = 0;
      for (let turn = 0; turn < 200; turn++) {
        await page.mouse.wheel(0, turn < 100 ? 120 : 80_000);
        const count = `document.querySelectorAll('[data-table="t1"] *').length`;
        nodes = Math.max(nodes, await page.evaluate<number>(count));
      }
      await tab.until(`[aria-rowindex="${ROWS + 1}"]`);
      const scrolling = (await takeTasks()).length;
      return [
        { label: 'Longest task as 200,000 rows arrive', value: arriving, unit: 'ms' },
        {
          label: 'Long tasks scrolling 200,000 rows',
          value: scrolling,
          unit: '',
          target: { atMost: 0 },
        },
        {
          label: 'Elements in a table of 200,000 rows',
          value: nodes,
          unit: '',
          target: { atMost: 500 },
        },
      ];
    }),
};

export const tableMemory: Workload = {
  runs: { product: 1 },
  measure: (side, profile) =>
    withShop(async ({ url }) => {
      async function inPage(rows: number) {
        const tab = await openTab(profile, side, url);
        const before = await tab.memoryMb();
        await showOrders(tab, rows);
        const mb = (await tab.memoryMb()) - before;
        await tab.page.close();
        return mb;
      }

      /** What the server's own process keeps of a stock client's history, without DuckDB's copy. */
      async function onServer(rows: number) {
        const output = makeOrders(rows);
        const result = {
          type: 'tool-orders',
          toolCallId: 'a',
          state: 'output-available',
          input: {},
          output,
        };
        const [asked] = JSON.parse(question('Sum them')).messages;
        const messages = [
          asked,
          { id: '1', role: 'assistant', parts: [result] },
          { ...asked, id: '2' },
        ];
        side.model.answer = (exchange) => call(exchange, 'query_data', { sql: SUM });
        const before = await side.memoryMb();
        const turn = await postTurn(
          side,
          JSON.stringify({ id: 'bench', trigger: 'submit-message', messages }),
        );
        assert(turn.text.endsWith('Done.'), 'The query was not answered');
        side.model.answer = (exchange) => exchange.text('Hello').finish();
        await postTurn(side, question('Hello'));
        return (await side.memoryMb()) - before;
      }

      await onServer(100);
      const figures: Figure[] = [];
      for (const [where, mbAt] of Object.entries({ server: onServer, browser: inPage })) {
        const [base, value] = [await mbAt(ROWS / 10), await mbAt(ROWS)];
        const label = `20,000 → 200,000 rows, ${where} memory`;
        figures.push({ label, base, value, unit: 'MB', target: { times: 12 } });
      }
      return figures;
    }),
};
