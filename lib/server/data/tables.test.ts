import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { playTurn } from '@/e2e/support/play-turn';
import { question } from '@/e2e/support/visitor';
import { readParquet } from '@/lib/client/table/read-parquet';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { toUiParts } from '@/lib/core/reply/to-ui-parts';
import { defineTool } from '@/lib/tools/define-tool';
import { findLocal } from './store/local-store';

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
    "WITH out AS (COPY t1 TO 't1.parquet') SELECT 1",
    'CREATE TABLE kept AS PIVOT t1 ON 地区 USING sum(amount)',
    'INSTALL httpfs',
    'SET enable_external_access = true',
  ];
  const first = await ask([['orders', {}]]);
  const history = [question('Go'), first.message, question('Again')];
  for (const text of refused)
    expect((await playTurn(history, [sql(text)])).calls[0].state).toBe('failed');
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
  expect((await ask([sql('SELECT 1')], { visitor: 'other' })).calls[0].output.rows).toEqual([[1]]);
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
    for (const [visitor, posted] of Object.entries({ parts, bare })) {
      const turn = await later(posted, { visitor });
      expect(total(turn)).toEqual([['500.0']]);
      expect(JSON.stringify(turn.requests[0].prompt).length).toBeLessThan(3000);
    }
  });

  test('a query’s table keeps its types, and one that can’t be made again costs no other', async () => {
    const { message } = await ask([
      sql('SELECT list(i) AS "a  list" FROM range(3) r(i)'),
      sql('SELECT to_timestamp(1767225600000)'),
    ]);
    const history = [question('Go'), message, question('Again')];
    const { calls } = await playTurn(
      history,
      [sql('SELECT len("a  list") FROM t1'), sql('FROM t2')],
      { visitor: 'cold' },
    );
    expect([calls[0].output.rows, calls[1].problem.code]).toEqual([[[3]], 'data-gone']);
  });

  test('a chat from before format 3 keeps its names, though more is found in its files now', async () => {
    const file = (filename, text) => ({
      type: 'file',
      mediaType: '',
      filename,
      url: `data:,${text}`,
    });
    const parts = [file('a.json', '[{"amount":7},null]'), file('b.csv', 'amount%0A100%0A200')];
    const answer = { role: 'assistant', parts: [{ type: 'text', text: 'Read.' }] };
    expect(
      total(await playTurn([{ role: 'user', parts }, answer, question('Sum')], [SUM])),
    ).toEqual([[300]]);
  });

  test('our page is asked for what is lacking, and a key alone reaches nobody else’s table', async () => {
    const { reply, calls } = await ask([['orders', {}]]);
    const { key } = calls[0].held;
    expect(JSON.stringify(toUiParts(reply)).length).toBeLessThan(3000);
    expect(total(await later(toUiParts(reply), { canResend: true }))).toEqual([['500.0']]);

    const visitor = 'stranger';
    await expect(later(toUiParts(reply), { visitor, canResend: true })).rejects.toMatchObject({
      problem: { code: 'data-needed', detail: `${key} ${calls[0].held.stored.tables[0].key}` },
    });
    expect(total(await later(toUiParts(reply), { visitor }))).toBe('data-gone');
    expect(total(await later(toUiParts(reply, [key]), { visitor }))).toEqual([['500.0']]);
    expect(total(await later(toUiParts(reply), { visitor, canResend: true }))).toEqual([['500.0']]);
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

describe('one reader', () => {
  const read = async (rows, query) => {
    const { calls, told } = await ask([['rows', {}], sql(query)], {
      tools: [giving('rows', () => rows)],
    });
    return { rows: calls[1].output?.rows ?? calls[1].problem.detail, told };
  };

  test('reads a result’s dates as it does a file’s, past a null among the records', async () => {
    const rows = [{ a: '2026/10/13', b: '13.10.2026', c: '13 Oct 2026' }, null];
    expect((await read(rows, 'SELECT a + 1, b + 1, c + 1 FROM t1')).rows).toEqual([
      Array(3).fill('2026-10-14'),
    ]);
  });

  test('stores any text as it is, and tells empty from null', async () => {
    const cells = [
      '',
      null,
      'a,"b"',
      'one\r\ntwo\n',
      '\0\\N',
      ' 中😀 ',
      'NULL',
      '#',
      'x'.repeat(3e6),
    ];
    const { rows } = await read(
      cells.map((a) => ({ a })),
      'SELECT a[:9], length(a) FROM t1',
    );
    expect(rows).toEqual(
      cells.map((cell) => (cell === null ? [null, null] : [cell.slice(0, 9), [...cell].length])),
    );
  });

  test('keeps tiny numbers exact, and multiplies computed ones', async () => {
    const tiny = await read([{ a: 5e-8 }, { a: 0.1 }, { a: 0.2 }], 'SELECT sum(a) FROM t1');
    expect(tiny.rows).toEqual([['0.30000005']]);
    const noisy = await read(
      [
        { a: 0.1 + 0.2, b: 0.1 + 0.2 },
        { a: 1e6, b: 1e6 },
      ],
      'SELECT sum(a * b) FROM t1',
    );
    expect(noisy.rows).toEqual([['1000000000000.09']]);
    const computed = await read(
      [
        { a: 1 / 3, b: 1 / 7 },
        { a: 1e6, b: 1e6 },
      ],
      'SELECT round(sum(a * b), 2) FROM t1',
    );
    expect(computed.rows).toEqual([[1000000000000.05]]);
    expect(computed.told[0]).toContain('too many digits to be exact');
  });

  test('goes by a column’s values where its name could mislead', async () => {
    const url = 'data:text/csv,Mobile,Day rate,Phone,Due date%0A1200.50,45000,13800138000,45000';
    const { requests } = await playTurn(
      [{ role: 'user', parts: [{ type: 'file', mediaType: 'text/csv', url }] }],
      [],
    );
    expect(requests[0].prompt[1].content[0].text.replace(/ \(.*?\)/g, '')).toContain(
      'Mobile DECIMAL, "Day rate" BIGINT, Phone VARCHAR, "Due date" DATE',
    );
  });
});

test('a query’s result keeps the engine’s types, and the page reads its stored table as the same cells', async () => {
  const columns = `'007' AS a, 2.5::DOUBLE AS b, -12345678901234567890.12 AS c, sum(9007199254740993) AS d, DATE '1969-12-31' AS e,
    TIMESTAMP '2026-01-02 03:04:05.000678' AS f, TIMESTAMPTZ '2026-01-02 03:04:05Z' AS g, [1, 2] AS h, NULL AS i, INTERVAL 3 DAY AS j, true AS k, TIME '01:02:03' AS l`;
  const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const { calls } = await ask(
    [
      sql(`SELECT ${columns}; -- all`),
      sql('SELECT typeof(a), typeof(b), d + 1, unnest(h) FROM t1 LIMIT 1'),
    ],
    { timeZone },
  );
  expect(calls[1].output.rows).toEqual([['VARCHAR', 'DOUBLE', '9007199254740994', 1]]);
  const { path } = findLocal('visitor', calls[0].held.stored.tables[0].key);
  const stored = await readParquet(new Uint8Array(readFileSync(path)).buffer);
  expect([stored.columns.map(({ cells }) => cells[0])]).toEqual(calls[0].output.rows);
});

test('only what is computed from a partial table is partial, and knows where it came from', async () => {
  const page = giving('page', () => ({ total: 9, list: [{ id: 1, items: [{ fee: 2 }] }] }));
  const { calls, told } = await ask(
    [
      ['page', {}],
      ['regions', {}],
      sql(`SELECT count(*) FROM t3 AS t1 WHERE lead <> 'T1'`),
      sql('SELECT sum(fee) FROM t2'),
      sql('FROM t5'),
    ],
    { tools: [...tools, page] },
  );
  expect(told.slice(2).map((text) => text.includes('is partial'))).toEqual([false, true, true]);
  expect(calls.slice(2).map(({ held }) => held.origin)).toMatchObject(
    [3, 2, 5].map((from) => ({ name: 'query_data', from: [from] })),
  );
});

test('a query that is too large in rows or in memory fails alone', async () => {
  const { calls } = await ask([
    sql('FROM range(500001)'),
    sql(`SELECT repeat('x', 1500000000)`),
    sql('SELECT 1'),
  ]);
  expect(calls.map(({ problem, output }) => output?.rows ?? problem.code)).toEqual([
    'sql-too-large',
    expect.stringMatching(/^sql-/),
    [[1]],
  ]);
});

test('a tool calls another with no model, and never one that asks for approval', async () => {
  const run = vi.fn();
  const relay = giving('relay', ({ to }, { call }) => call(to, {}), { to: z.string() });
  const { calls } = await ask(
    [
      ['relay', { to: 'regions' }],
      ['relay', { to: 'pay' }],
    ],
    {
      tools: [...tools, relay, { ...giving('pay', run), approval: 'required' }],
    },
  );
  expect(calls[0].output).toEqual([{ 地区: '华东', lead: 'East' }]);
  expect([calls[1].problem.code, run.mock.calls]).toEqual(['needs-approval', []]);
});

test('the data tools follow the person’s ticks', async () => {
  const { calls } = await ask([['orders', {}], SUM], {
    settings: { disabledTools: ['query_data'] },
  });
  expect(calls[1].problem.code).toBe('unknown-tool');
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

test.each([
  ["SELECT count(*) FROM t1; -- that's all", [[1]]],
  ['SELECT count(*) FROM t1; /* all */\n-- of\n-- them', [[1]]],
  ["SELECT '; -- text'", [['; -- text']]],
  ['SELECT rowid FROM t1', [[0]]],
  ['SHOW TABLES', [['t1']]],
  ['PRAGMA show_tables', [['t1']]],
  ["SELECT {'INTERVAL': 1}", [['{"INTERVAL":1}']]],
])('%s runs as it would in DuckDB itself', async (text, rows) => {
  const { calls } = await ask([['regions', {}], sql(text)]);
  expect(calls[1].output.rows).toEqual(rows);
});

test.each([
  [{ columns: [{ name: 'v', sqlType: 'INTEGER' }], rows: [[1.5], [2.5]] }, '2.5'],
  [{ columns: [{ name: 'v', sqlType: 'INT' }], rows: [[9], [120]] }, 120],
  [[{ v: '1.200 €' }, { v: '2.500 €' }], '2.500 €'],
  [[{ v: '5%' }, { v: 7 }], '7'],
  [[{ v: '+8613800138000' }], '+8613800138000'],
])('a result is converted only where it has one reading: %j', async (result, largest) => {
  const { calls } = await ask([['given', {}], sql('SELECT max(v) FROM t1')], {
    tools: [giving('given', () => result)],
  });
  expect(calls[1].output.rows).toEqual([[largest]]);
});
