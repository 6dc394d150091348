import assert from 'node:assert';
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { startDesk } from '../../e2e/servers/desk';
import { estimateTokens } from '../../lib/core/context/estimate-tokens';
import { askOnce, question } from '../harness/post-turn';
import { type Side, withProduct } from '../harness/side';
import { openTab } from '../harness/tab';
import { type Figure, timed, type Workload } from '../harness/workload';

/** What a service on the same continent takes. */
const LATENCY_MS = 20;
const CONCURRENCY = 4;

async function withDesk(
  rows: number,
  latencyMs: number,
  measure: (side: Side, readAll: () => Promise<unknown>) => Promise<Figure[]>,
) {
  const desk = await startDesk(rows, { concurrency: CONCURRENCY });
  desk.meddle = () => setTimeout(latencyMs, undefined);
  const get = async (path: string) => (await fetch(desk.url + path)).json();
  const readAll = async () =>
    pLimit(CONCURRENCY).map(await get('/tickets'), (row) =>
      get(`/tickets/${Object(row).id}/events`),
    );
  try {
    return await withProduct(desk.env, async (side) => {
      await side.untilTools();
      return measure(side, readAll);
    });
  } finally {
    await desk.close();
  }
}

async function best(base: () => Promise<unknown>, value: () => Promise<unknown>) {
  const times = { base: Infinity, value: Infinity };
  for (let run = 0; run < 3; run++) {
    times.base = Math.min(times.base, await timed(base));
    times.value = Math.min(times.value, await timed(value));
  }
  return { ...times, unit: 'ms', target: { times: 1.3 } } as const;
}

const EACH_ROW = { tool: 'desk_events', sql: 'SELECT id, title FROM t1' };

export const eachRow: Workload = {
  runs: { product: 1 },
  measure: () =>
    withDesk(1000, LATENCY_MS, async (side, readAll) => {
      side.model.answer = (exchange) => exchange.call('desk_list', {}).finish();
      side.model.afterTool = (exchange) =>
        exchange.body.messages.length < 5
          ? exchange.call('call_for_each', EACH_ROW).finish()
          : exchange.text('Done.').finish();
      const times = await best(readAll, () => askOnce(side));
      const requests = side.requests.slice(-3).map(({ body }) => body);
      assert(requests[2]?.messages.at(-1)?.content.includes('1000 done'), 'Rows went missing');
      const tokens = requests.map(({ messages, tools }) =>
        estimateTokens(JSON.stringify([messages, tools])),
      );
      return [
        { label: 'One read for each of 1,000 rows, bare loop → chat', ...times },
        {
          label: 'Most tokens in its three requests',
          value: Math.max(...tokens),
          unit: '',
          target: { atMost: 6000 },
        },
      ];
    }),
};

const REPORT = {
  title: 'Events',
  steps: [
    { as: 't1', tool: 'desk_list' },
    { as: 'events', tool: 'call_for_each', args: EACH_ROW },
    { as: 'sums', tool: 'query_data', args: { sql: 'SELECT count(*) FROM events' }, show: true },
  ],
};

export const reportRefresh: Workload = {
  runs: { product: 1 },
  async measure() {
    const figures: Figure[] = [];
    for (const rows of [40, 400]) {
      const measured = withDesk(rows, 5 * LATENCY_MS, async (side, readAll) => {
        const body = JSON.stringify({
          ...JSON.parse(question('Events')),
          keepsData: true,
          report: { report: REPORT, values: {} },
        });
        const times = await best(readAll, async () => {
          const headers = { 'content-type': 'application/json' };
          const events = await (await fetch(side.apiUrl, { method: 'POST', headers, body })).text();
          assert(events.match(/"tool-output-available"/g)?.length === 3, 'A step failed');
        });
        assert(side.requests.length === 0, 'The model was asked');
        return [
          { label: `Refreshing a report of ${rows} calls, the calls alone → HTTP`, ...times },
        ];
      });
      figures.push(...(await measured));
    }
    return figures;
  },
};

const FIGURES = 500;

export const markingFigures: Workload = {
  runs: { product: 3 },
  async measure(side, profile) {
    const { page, until, prepareQuestion } = await openTab(profile, side);
    const sql = 'SELECT (range * 7919.37)::DECIMAL(12, 2) AS fee FROM range(1, 151)';
    const lines = Array.from({ length: FIGURES }, (_, at) => {
      const fee = ((at % 200) + 1) * 7919.37;
      return `- That branch took **¥${fee.toLocaleString('en', { maximumFractionDigits: 0 })}**.\n`;
    });
    side.model.afterTool = async (exchange) => {
      for (const line of lines) await setTimeout(2, exchange.text(line));
      await setTimeout(500);
      await page.evaluate(
        'globalThis.longest = 0; new PerformanceObserver((list) => { for (const { duration } of list.getEntries()) longest = Math.max(longest, duration) }).observe({ type: "longtask" })',
      );
      exchange.finish();
    };
    (await (await prepareQuestion())()).call('query_data', { sql }).finish();
    await until('[data-figure]', FIGURES);
    await setTimeout(500);
    const value = Number(await page.evaluate('longest'));
    return [
      {
        label: 'Longest task over 50 ms while 500 figures are marked',
        value,
        unit: 'ms',
        target: { atMost: 0 },
      },
    ];
  },
};
