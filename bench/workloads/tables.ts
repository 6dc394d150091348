import assert from 'node:assert';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { DuckDBInstance } from '@duckdb/node-api';
import { makeVariedOrders } from '../../e2e/servers/orders-api';
import { estimateTokens } from '../../lib/core/context/estimate-tokens';
import { SUM, sumOrders, totalOf, withOrders } from '../harness/orders';
import { askOnce, postTurn, question } from '../harness/post-turn';
import { type Side, withProduct } from '../harness/side';
import { openTab, type Tab } from '../harness/tab';
import { type Figure, timed, type Workload } from '../harness/workload';

const ROWS = 200_000;

/** The product with an API of orders. Asked a number, its model fetches that many and sums them. */
const withShop = (measure: (side: Side) => Promise<Figure[]>) =>
  withOrders(0, (api) =>
    withProduct(api.env, (side) => {
      api.bodyOf(ROWS);
      side.model.answer = side.model.afterTool = sumOrders;
      return measure(side);
    }),
  );

/** From the request to the last byte of the answer, which includes sending the table or its rows on. */
async function sumInChat(side: Side, rows: number, keepsData = true) {
  const ms = await timed(() => askOnce(side, `${rows}`, keepsData));
  assert(
    side.requests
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
  await writeFile(file, JSON.stringify(makeVariedOrders(rows)));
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
      const forStock = await sumInChat(shop, ROWS, false);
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
          label: 'The same for a stock client, which is sent every row',
          base,
          value: forStock,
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
  measure: (_, profile) =>
    withShop(async (shop) => {
      const tab = await openTab(profile, shop);
      const { page } = tab;
      const takeTasks = () => page.evaluate<number[]>('longTasks.splice(0)');
      await page.evaluate(WATCH_TASKS);
      const answered = page.waitForResponse('**/api/chat');
      await showOrders(tab, ROWS);
      const { responseBodySize } = await (await answered).request().sizes();
      const stored =
        (await page.evaluate<StorageEstimate>('navigator.storage.estimate()')).usage ?? 0;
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
      const json = JSON.stringify(makeVariedOrders(ROWS));
      const parse = await page.evaluate((text) => {
        const start = performance.now();
        JSON.parse(text);
        return performance.now() - start;
      }, json);
      const ofJson = {
        base: Buffer.byteLength(json) / 1000,
        unit: 'kB',
        target: { times: 0.2 },
      } as const;
      return [
        {
          label: 'One JSON.parse → longest task as 200,000 rows arrive',
          base: parse,
          value: arriving,
          unit: 'ms',
          target: { times: 1 },
        },
        { label: 'Their JSON → what the page gets', value: responseBodySize / 1000, ...ofJson },
        { label: 'Their JSON → what the page stores', value: stored / 1000, ...ofJson },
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
    withShop(async (shop) => {
      async function inPage(rows: number) {
        const tab = await openTab(profile, shop);
        const before = await tab.memoryMb();
        await showOrders(tab, rows);
        const mb = (await tab.memoryMb()) - before;
        await tab.page.close();
        return mb;
      }

      /** What the server's own process keeps of a stock client's history, without DuckDB's copy. */
      async function onServer(rows: number) {
        const output = makeVariedOrders(rows);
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
        side.model.answer = (exchange) => exchange.call('query_data', { sql: SUM }).finish();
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
