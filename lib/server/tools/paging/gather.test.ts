import { expect, onTestFinished, test } from 'vitest';
import { listen } from '@/e2e/servers/listen';
import { deployTools } from '@/e2e/support/deploy-tools';
import { question } from '@/e2e/support/visitor';

const ROWS = Array.from({ length: 25 }, (_, at) => ({
  id: at + 1,
  name: `Row ${at * 7}`,
  fee: (at + 1) * 10,
}));
const pageOf = (page = 1, rows = ROWS) => rows.slice((page - 1) * 10, page * 10);

/** `answer` gets the query and the request's number, and gives a body, or `[status, headers, body]` as `reply`. */
async function run(
  answer,
  call = ['fetch_all_pages', { tool: 'api_list' }],
  types = { page: 'integer' },
) {
  const parameters = Object.entries(types).map(([name, type]) => ({
    name,
    in: 'query',
    schema: { type },
  }));
  const spec = {
    openapi: '3.1.0',
    paths: { '/list': { get: { operationId: 'list', parameters } } },
  };
  const asked = [];
  const server = await listen((request, response) => {
    const url = new URL(request.url, server.url);
    const given =
      url.pathname === '/spec' || request.method === 'HEAD'
        ? spec
        : answer(Object.fromEntries(url.searchParams), asked.push(request.url));
    const [status, headers, body] = given.reply ?? [200, {}, given];
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  onTestFinished(server.close);
  await (
    await deployTools({ openapi: { api: { spec: `${server.url}/spec`, baseUrl: server.url } } })
  ).overview();
  const { playTurn } = await import('@/e2e/support/play-turn');
  const { calls, told } = await playTurn(
    [question('Go')],
    [call, ['query_data', { sql: 'SELECT sum(fee) FROM t1' }]],
  );
  return {
    sum: calls[1].output?.rows[0][0],
    mark: told[1].match(/t1 (is|may be) partial/)?.[1],
    asked,
  };
}

const WHOLE = { sum: 3250, mark: undefined };

test.each([
  ['after', 'string', '2026-06-01'],
  ['from', 'integer', 2026],
])('a filter named %s is sent with every page', async (name, type, value) => {
  const call = ['fetch_all_pages', { tool: 'api_list', arguments: { [name]: value } }];
  const { asked } = await run(({ page }) => pageOf(page), call, { page: 'integer', [name]: type });
  expect(asked.filter((url) => !url.includes(`${name}=${value}`))).toEqual([]);
});

test.each([[{ success: false, msg: '系统繁忙' }], [{ code: 500, data: [] }]])(
  'the error %j in a 200 is not the end',
  async (error) => {
    expect(
      (await run(({ page = 1 }) => (page > 1 ? error : { code: 0, data: pageOf() }))).mark,
    ).toBe('is');
  },
);

test('a flag about something else doesn’t end a list, nor do the same stores on each page', async () => {
  expect(
    await run(({ page }) => ({ incomplete_results: false, done: true, items: pageOf(page) })),
  ).toMatchObject(WHOLE);
  const daily = ROWS.map(({ fee }, at) => ({
    day: `Day ${Math.floor(at / 10)}`,
    store: `Store ${at % 10}`,
    fee,
  }));
  expect(await run(({ page }) => pageOf(page, daily))).toMatchObject(WHOLE);
});

test('a list that is paged by its rows’ ids has no cursor to leave out', async () => {
  expect(
    (await run(() => ({ orders: pageOf() }), ['api_list', {}], { since_id: 'integer' })).mark,
  ).toBe('may be');
});

test('a first page may be partial until the service shows that it is all', async () => {
  const call = ['api_list', {}];
  expect((await run(() => pageOf(), call)).mark).toBe('may be');
  expect((await run(() => ({ reply: [200, { 'x-total-count': 25 }, pageOf()] }), call)).mark).toBe(
    'is',
  );
  expect(
    (await run(() => ({ reply: [200, { 'x-total-count': 10 }, pageOf()] }), call)).mark,
  ).toBeUndefined();
  expect(
    (await run(() => ({ items: pageOf(3), has_more: false }), ['api_list', { page: 3 }])).mark,
  ).toBe('is');
});

test.each([
  ['with ids', (row) => row],
  ['without', ({ id: _, ...row }) => row],
])('rows that change between two reads of a page count once, %s', async (_, shape) => {
  const answer = ({ page }, count) =>
    pageOf(page).map((row) => ({
      ...shape(row),
      seen: count,
      photo: `https://x.invalid/${row.id}?until=${count}`,
    }));
  expect(await run(answer)).toMatchObject(WHOLE);
});

test('a service that is busy is asked again when it says', async () => {
  const answer = ({ page }, count) =>
    count === 3 ? { reply: [429, { 'retry-after': '0' }, {}] } : pageOf(page);
  expect(await run(answer)).toMatchObject(WHOLE);
});

test('a next link is followed only to the same operation, with what the document doesn’t declare', async () => {
  const linking =
    (start) =>
    ({ more = 1 }) => ({
      reply: [
        200,
        { link: more < 3 ? `<${start}?more=${+more + 1}>; rel="next"` : '' },
        pageOf(more),
      ],
    });
  expect(await run(linking('/list'))).toMatchObject(WHOLE);
  const elsewhere = await run(linking('/delete'));
  expect(elsewhere.mark).toBe('is');
  expect(elsewhere.asked.join()).not.toContain('delete');
});

test.each([
  ['ignores its page', () => pageOf()],
  [
    'fails in a 200',
    ({ page = 1 }) => (page > 1 ? { error: 'Quota exceeded' } : { items: pageOf() }),
  ],
  [
    'loses a row meanwhile',
    ({ page }, count) => ({
      items: pageOf(page, ROWS.slice(count > 2 ? 1 : 0)),
      total: count > 2 ? 24 : 25,
    }),
  ],
])('a service that %s leaves a table that is marked', async (_, answer) => {
  expect((await run(answer)).mark).toBeDefined();
});
