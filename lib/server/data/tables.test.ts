import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { playTurn } from '@/e2e/support/play-turn';
import { question } from '@/e2e/support/visitor';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { toUiParts } from '@/lib/core/reply/to-ui-parts';
import { defineTool } from '@/lib/tools/define-tool';

const ORDERS = Array.from({ length: 5000 }, (_, index) => ({
  id: `${9007199254740993n + BigInt(index)}`,
  zip: String(index % 100).padStart(5, '0'),
  地区: ['华东', '华南'][index % 2],
  amount: 0.1,
  paid: '2026-11-30T20:00:00Z',
}));

const giving = (name, run, shape = {}) =>
  defineTool({ name, description: '', input: z.object(shape), run });
const tools = [
  giving('orders', () => ({ code: 0, data: { list: ORDERS, total: 5000 }, msg: 'fine' })),
  giving('regions', () => [{ 地区: '华东', lead: 'East' }]),
  giving('contract', () => `${'Nothing of note.\n\n'.repeat(3000)}违约金为合同总额的百分之七。`),
];
const sql = (text) => ['query_data', { sql: text }];
const ask = (calls, options) => playTurn([question('Go')], calls, { tools, ...options });
const SUM = sql('SELECT sum(amount) FROM t1');

test('a wrapped list is described in a few tokens, and SQL over it is exact', async () => {
  const { told, calls, offered, requests } = await ask(
    [
      ['orders', {}],
      ['regions', {}],
      sql(
        'SELECT lead, sum(amount), max(id), min(zip), min(paid)::DATE, min(paid) FROM t1 JOIN t2 USING (地区) GROUP BY ALL',
      ),
      sql('SELECT count(*) FROM t3'),
      sql('SELECT region FROM t1'),
    ],
    { timeZone: 'Asia/Shanghai' },
  );
  expect(told[0]).toMatch(
    /"total":5000.*"msg":"fine".*t1 \(data.list\) has 5000 rows.*amount DECIMAL/s,
  );
  expect(estimateTokens(JSON.stringify(requests[1].prompt))).toBeLessThan(1500);
  expect(told[1]).toContain('[{"地区":"华东","lead":"East"}]');
  expect(calls[2].output.rows).toEqual([
    ['East', '250.0', '9007199254745991', '00000', '2026-12-01', '2026-12-01T04:00:00+08:00'],
  ]);
  expect(calls[3].output.rows).toEqual([[1]]);
  expect(told[4]).toMatch(/region.*t1: id VARCHAR, zip VARCHAR, 地区 VARCHAR/s);
  expect(offered.slice(0, 2).map((names) => names.includes('query_data'))).toEqual([false, true]);
});

test('SQL can only read, and only the conversation’s tables', async () => {
  const refused = [
    'DROP TABLE t1',
    'SELECT 1; DROP TABLE t1',
    'WITH gone AS (DELETE FROM t1 RETURNING *) SELECT * FROM gone',
    "SELECT * FROM read_text('package.json')",
    "ATTACH ':memory:' AS other",
    'INSTALL httpfs',
    'SET enable_external_access = true',
  ];
  const first = await ask([['orders', {}]]);
  const history = [question('Go'), first.message, question('Again')];
  const { calls } = await playTurn(history, refused.map(sql));
  expect(calls.map(({ state }) => state)).toEqual(refused.map(() => 'failed'));
  const pivot = sql('PIVOT (SELECT 地区, amount FROM t1) ON 地区 USING sum(amount)');
  expect((await playTurn(history, [pivot])).calls[0].output.rows).toEqual([['250.0', '250.0']]);
  expect((await ask([SUM])).calls[0].problem.code).toBe('sql-failed');
});

test('a runaway query is killed while another visitor’s goes on, and the next one works', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  const timers = vi.spyOn(globalThis, 'setTimeout');
  const runaway = ask([
    sql('SELECT count(*) FROM range(1e13::BIGINT) WHERE random() < 0'),
    ['orders', {}],
    SUM,
  ]);
  await expect
    .poll(() => timers.mock.calls.some(([, ms]) => ms === 8000), { timeout: 20_000 })
    .toBe(true);
  expect((await ask([sql('SELECT 1')], { owner: 'other' })).calls[0].output.rows).toEqual([[1]]);
  vi.advanceTimersByTime(8000);
  timers.mockRestore();
  const { calls } = await runaway;
  vi.useRealTimers();
  expect(calls[0].problem.code).toBe('sql-too-slow');
  expect(calls[2].output.rows).toEqual([['500.0']]);
});

describe('on a server that has never seen the conversation', () => {
  const later = (parts, options) =>
    playTurn([question('Go'), { role: 'assistant', parts }, question('Again')], [SUM], options);
  const total = ({ calls }) => calls[0].output?.rows ?? calls[0].problem.code;

  test('a stock client’s history is enough, with or without metadata', async () => {
    const { parts } = (await ask([['orders', {}]])).message;
    const bare = parts.map(({ resultProviderMetadata: _, ...part }) => part);
    for (const [owner, posted] of Object.entries({ parts, bare })) {
      const turn = await later(posted, { owner });
      expect(total(turn)).toEqual([['500.0']]);
      expect(JSON.stringify(turn.requests[0].prompt).length).toBeLessThan(3000);
    }
  });

  test('our page is asked for what is lacking, and a key alone reaches nobody else’s table', async () => {
    const { reply, calls } = await ask([['orders', {}]]);
    const { key } = calls[0].held;
    expect(JSON.stringify(toUiParts(reply)).length).toBeLessThan(3000);
    expect(total(await later(toUiParts(reply), { canResend: true }))).toEqual([['500.0']]);

    const owner = 'stranger';
    await expect(later(toUiParts(reply), { owner, canResend: true })).rejects.toMatchObject({
      problem: { code: 'data-needed', detail: key },
    });
    expect(total(await later(toUiParts(reply), { owner }))).toBe('data-gone');
    expect(total(await later(toUiParts(reply, [key]), { owner }))).toEqual([['500.0']]);
    expect(total(await later(toUiParts(reply), { owner, canResend: true }))).toEqual([['500.0']]);
  });
});

test('a file joins a tool’s table, and a chart takes its numbers from SQL', async () => {
  const url = `data:text/csv;base64,${Buffer.from('地区,目标\n华东,"1,000.50"\n华南,200\n').toString('base64')}`;
  const file = { type: 'file', mediaType: 'text/csv', filename: '目标.csv', url };
  const query =
    'SELECT 地区, sum(amount) AS sold, max(目标) AS goal FROM t2 JOIN t1 USING (地区) GROUP BY 1 ORDER BY goal';
  const { calls, requests } = await playTurn(
    [{ role: 'user', parts: [file] }],
    [
      ['orders', {}],
      ['create_chart', { type: 'bar', title: 'Sales', sql: query }],
    ],
    { tools },
  );
  expect(requests[0].prompt[1].content[0].text).toMatch(/目标.csv.*Table t1 has 2 rows/s);
  expect(calls[1].output.queried.map(Object.values)).toEqual([
    ['华南', 250, 'sold'],
    ['华南', 200, 'goal'],
    ['华东', 250, 'sold'],
    ['华东', 1000.5, 'goal'],
  ]);
});

test('long text becomes a document that is searched by passage, and records from it a table', async () => {
  const { told, calls } = await ask([
    ['contract', {}],
    ['read_document', { document: 'd1', query: '违约金是多少' }],
    ['create_table', { title: '条款', rows: [{ 条款: '违约金', 比例: 0.07 }] }],
    sql('SELECT 比例 * 100 FROM t1'),
  ]);
  expect(told[0]).toMatch(/Document d1 .* too long/);
  expect(told[1]).toContain('百分之七');
  expect(calls[3].output.rows).toEqual([['7.00']]);
});

describe('pages', () => {
  const ROWS = ORDERS.slice(0, 45);
  const number = z.number().optional();
  const from = (start) => ROWS.slice(start, start + 10);
  const after = (id) => ROWS.findIndex((row) => row.id === id) + 1;
  const gather = (tool) =>
    ask(
      [['fetch_all_pages', { tool: 'list' }], sql('SELECT count(DISTINCT id), count(*) FROM t1')],
      { tools: [tool] },
    );

  test.each([
    ['from 1', { page: number }, ({ page = 1 }) => from((page - 1) * 10)],
    ['from 0', { pageIndex: number }, ({ pageIndex = 0 }) => ({ content: from(pageIndex * 10) })],
    [
      'required, with a total',
      { pageNum: z.number() },
      ({ pageNum }) => ({ data: { list: from((pageNum - 1) * 10), total: 45 } }),
    ],
    ['by offset', { offset: number }, ({ offset }) => ({ items: from(offset) })],
    [
      'by cursor',
      { cursor: z.string().optional() },
      ({ cursor = 0 }) => ({
        items: from(+cursor),
        next_cursor: cursor < 40 ? String(+cursor + 10) : null,
      }),
    ],
    [
      'after an id',
      { starting_after: z.string().optional() },
      ({ starting_after: id }) => ({ data: from(after(id)), has_more: after(id) < 35 }),
    ],
  ])('are all gathered, once each: %s', async (_, shape, run) => {
    const { calls, told } = await gather(giving('list', run, shape));
    expect(calls[1].output.rows).toEqual([[45, 45]]);
    expect(told.join()).not.toContain('partial');
  });

  test('that break off leave a table that says so, as does any query over it', async () => {
    const run = ({ offset }) =>
      offset < 20 ? { items: from(offset), total: 45 } : Promise.reject(new Error('down'));
    const { told } = await gather(giving('list', run, { offset: number }));
    for (const text of told) expect(text).toContain('t1 is partial: it holds only 20 of 45 rows');
  });

  test('of a tool that needs approval are not fetched', async () => {
    const run = vi.fn();
    const { calls } = await gather({
      ...giving('list', run, { page: number }),
      approval: 'required',
    });
    expect(calls[0].problem.code).toBe('pages-not-read-only');
    expect(run).not.toHaveBeenCalled();
  });
});
