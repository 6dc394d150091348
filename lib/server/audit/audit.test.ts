import Papa from 'papaparse';
import pg from 'pg';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { signIn, startOidc } from '@/e2e/servers/oidc';
import { startPostgres } from '@/e2e/servers/postgres';
import { proposeRefund, REFUND } from '@/e2e/support/approvals';
import { deployTeam } from '@/e2e/support/deploy-team';
import { folderWith } from '@/e2e/support/deploy-tools';
import { question } from '@/e2e/support/visitor';
import { readCases } from '@/lib/cli/eval/read-cases';
import { writeDraft } from '@/lib/core/eval-cases/write-draft';

vi.mock('next/headers', async () => (await import('@/e2e/support/serve-routes')).nextHeaders);

const [postgres, oidc] = await Promise.all([startPostgres(), startOidc()]);
afterAll(() => Promise.all([postgres.stop(), oidc.close()]));

async function sql(text) {
  const client = new pg.Client(postgres.url);
  await client.connect();
  return client.query(text).finally(() => client.end());
}
beforeEach(() => sql('drop schema public cascade; create schema public').then(() => {}));

const SIGN_IN = { ...oidc.env, ADMIN_USERS: 'ana@example.com' };
const PATIENCE = { timeout: 20_000 };
const EDIT = { order: 'A-1', amount: 80 };

async function deploy(env = { ...SIGN_IN, DATABASE_URL: postgres.url }) {
  const team = await deployTeam(env);
  const enter = (email) => (env.OIDC_ISSUER ? signIn(team.visitor(), email) : team.visitor());
  const [ana, ben] = [await enter('ana@example.com'), await enter('ben@example.com')];
  const read = async (path) => (await ana.fetch(`/api/admin/${path}`)).json();
  return {
    ...team,
    ana,
    ben,
    read,
    trail: async (query = '') => (await read(`audit?${query}`)).rows,
    logged: () =>
      team
        .log()
        .split('\n')
        .filter((line) => line.includes('"event":"audit"'))
        .map((line) => JSON.parse(line)),
    /** A turn of Ben's that gets as far as the model's last word. */
    async finish(messages) {
      const events = await ben.start(messages);
      (await team.infly.next()).text('Done.').finish();
      return events.toEnd();
    },
  };
}

const denying = (history) =>
  history({ approval: { ...history()[1].parts[0].approval, approved: false } });

test('an approval is on record before the call runs, with the proposal that the server kept', async () => {
  const { ben, infly, shop, trail, finish, read, settled } = await deploy();
  const history = await proposeRefund(ben, infly);
  expect(await trail()).toEqual([]);
  await sql(`
    create function hold() returns trigger language plpgsql
      as 'begin perform pg_advisory_xact_lock(1); return new; end';
    create trigger hold before insert on infly_audit for each row execute function hold()`);
  const lock = new pg.Client(postgres.url);
  await lock.connect();
  await lock.query('select pg_advisory_lock(1)');

  const finished = finish(history({ input: EDIT, proposed: EDIT, rawInput: EDIT }));
  await expect
    .poll(async () => (await sql('select from pg_locks where not granted')).rowCount, {
      timeout: 5000,
    })
    .toBe(1);
  expect(shop.refunds).toEqual([]);
  await lock.end();
  await finished;

  expect(shop.refunds).toEqual([EDIT]);
  expect(await trail()).toMatchObject([
    {
      email: 'ben@example.com',
      tool: 'shop_refund',
      proposed: JSON.stringify(REFUND),
      approved: JSON.stringify(EDIT),
      outcome: 'done',
      result: '{"refund":"R1"}',
    },
  ]);
  await settled();
  expect((await read('usage')).rows).toMatchObject([
    {
      email: 'ben@example.com',
      turns: 2,
      inputTokens: 360,
      outputTokens: 48,
      costCny: expect.any(Number),
    },
  ]);
});

test('while the trail can’t be written nothing runs, the approval stays, and nothing is lost', async () => {
  const { ben, infly, shop, trail, finish, logged, read, settled, visitor } = await deploy();
  const [history, other] = [await proposeRefund(ben, infly), await proposeRefund(ben, infly)];
  await settled();
  await postgres.down();
  const refused = await ben.turn(history({ input: EDIT }));
  await finish(denying(other));
  await settled();
  const asked = [ben, visitor()].map((who) => who.fetch('/api/admin/audit'));
  expect((await Promise.all(asked)).map(({ status }) => status)).toEqual([403, 401]);
  expect((await read('audit')).problem.code).toBe('database-down');
  await postgres.up();
  expect(refused.problems).toEqual(['audit-unavailable']);
  expect(refused.of('tool-approval-request')).toHaveLength(1);
  expect(shop.refunds).toEqual([]);
  expect(logged()).toMatchObject([{ outcome: 'not-run' }, { outcome: 'denied', proposed: REFUND }]);

  await finish(history({ input: EDIT }));
  expect(shop.refunds).toEqual([EDIT]);
  const outcomes = async () => (await trail()).map(({ outcome }) => outcome);
  await expect.poll(outcomes, PATIENCE).toEqual(['done', 'denied', 'not-run']);
  await expect.poll(async () => (await read('usage')).rows, PATIENCE).toMatchObject([{ turns: 5 }]);
}, 60_000);

test('an outcome that the database misses reaches its entry afterwards', async () => {
  const { trail, logged } = await deploy();
  const { recordApproval } = await import('./audit-trail');
  const conclude = await recordApproval({ visitor: 'v', turn: 't', tool: 'pay', approved: EDIT });
  await postgres.down();
  await conclude('done', 'Paid');
  await postgres.up();
  await expect
    .poll(trail, PATIENCE)
    .toMatchObject([{ key: logged()[0].id, outcome: 'done', result: 'Paid' }]);
}, 60_000);

test('a refusal is recorded once, and only for a call that was waiting for that person', async () => {
  const { ana, ben, infly, trail, finish } = await deploy();
  const denied = denying(await proposeRefund(ben, infly));
  await finish(denied);
  await finish(denied);
  await finish(denying(await proposeRefund(ana, infly)));
  const approved = (await proposeRefund(ben, infly))();
  await finish(approved);
  await finish([...approved, question('Thanks')]);
  await finish([
    ...(await proposeRefund(ben, infly))({ state: 'approval-requested' }),
    question('Never mind'),
  ]);
  expect(await trail()).toMatchObject([
    { outcome: 'passed-over', approved: null },
    { outcome: 'done' },
    { outcome: 'denied', approved: null, proposed: JSON.stringify(REFUND) },
  ]);
});

test('a call that never reached its service is not recorded as run', async () => {
  const { ben, infly, shop, trail } = await deploy();
  const history = await proposeRefund(ben, infly);
  await shop.close();
  await ben.turn(history());
  expect(await trail()).toMatchObject([{ outcome: 'not-run' }]);
});

test.each([
  [
    'with sign-in, arguments included',
    SIGN_IN,
    { email: 'ben@example.com', proposed: REFUND, approved: EDIT },
  ],
  ['without sign-in, and then holds no argument', {}, {}],
])('with no database the trail is in the log: %s', async (_, env, more) => {
  const { ben, infly, finish, logged, log } = await deploy(env);
  await finish((await proposeRefund(ben, infly))({ input: EDIT }));
  const entry = { tool: 'shop_refund', visitor: expect.any(String), edited: true, ...more };
  expect(logged()).toMatchObject([
    { ...entry, outcome: 'started' },
    { ...entry, outcome: 'done' },
  ]);
  expect(log().includes('"A-1"')).toBe('email' in more);
});

test('the trail is searched, filtered, paged and exported whole, with no formula', async () => {
  const { ana, read, trail } = await deploy();
  await trail();
  await sql(`insert into infly_audit (key, time, visitor, email, turn, tool, proposed, outcome, result)
    select gen_random_uuid(), '2026-01-01Z'::timestamptz + n * interval '1 hour', 'v', 'p' || n % 2 || '@example.com', 't',
      'refund', '{"order":"订单-' || n || '"}', case when n % 10 = 0 then 'denied' else 'done' end, '=1+' || n
    from generate_series(1, 2100) n`);
  const ids = async (query) => (await trail(query)).map(({ id }) => id);
  expect(await ids('search=P0@ 订单-209')).toEqual([2098, 2096, 2094, 2092, 2090]);
  expect(await ids('search=订单-209&outcome=denied')).toEqual([2090]);
  expect(await ids('from=2026-01-01T02:00:00Z&until=2026-01-01T04:00:00Z')).toEqual([3, 2]);
  for (const text of ['%25', '_', '%00', "'"]) expect(await ids(`search=${text}`)).toEqual([]);
  expect((await ids(`before=${(await read('audit')).next}`))[0]).toBe(2050);
  expect((await read('audit?from=yesterday')).problem.code).toBe('malformed-request');

  const csv = await (await ana.fetch('/api/admin/audit?download=true')).text();
  const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true });
  expect(data.map(({ result }) => result)).toEqual(
    Array.from({ length: 2100 }, (_, n) => `'=1+${2100 - n}`),
  );
});

test('the export holds what people and tools wrote as text', async () => {
  const { ana } = await deploy();
  const { recordApproval } = await import('./audit-trail');
  const cells = {
    '\t=SUM(A1)': `'\t=SUM(A1)`,
    '@cmd': `'@cmd`,
    '007': '007\t',
    '110101199003070011': '110101199003070011\t',
    '1E5': '1E5\t',
    '3-4': '3-4\t',
    '.50': '.50\t',
    '(5)': '(5)\t',
    SEPT2: 'SEPT2\t',
    '1 Mar': '1 Mar\t',
    '退款, "A"\r\n=1': '退款, "A"\r\n=1',
  };
  for (const result of Object.keys(cells).reverse()) {
    await (await recordApproval({ visitor: 'v', turn: 't', tool: 'pay' }))('done', result);
  }
  const file = Buffer.from(await (await ana.fetch('/api/admin/audit?download=true')).arrayBuffer());
  expect(String(file)[0]).toBe('\ufeff');
  const { data } = Papa.parse(String(file), { header: true, skipEmptyLines: true });
  expect(data.map(({ result }) => result)).toEqual(Object.values(cells));
});

test('every admin route refuses everyone else', async () => {
  const { ben, visitor } = await deploy();
  const open = await deploy({
    DATABASE_URL: postgres.url,
    ...Object.fromEntries(Object.keys(SIGN_IN).map((name) => [name, ''])),
  });
  for (const path of [
    'audit',
    'audit?download=true',
    'usage',
    'feedback',
    'feedback?download=true',
  ]) {
    const asked = [ben, visitor(), open.ben].map((who) => who.fetch(`/api/admin/${path}`));
    expect((await Promise.all(asked)).map(({ status }) => status)).toEqual([403, 401, 403]);
  }
});

test('feedback is kept as it was shown, once, and downloads as valid cases', async () => {
  const { ana, ben, read } = await deploy({
    ...SIGN_IN,
    DATABASE_URL: postgres.url,
    RATE_LIMIT_PER_MINUTE: '5',
  });
  const cases = [
    {
      prompt: '退款: "A-1"\0',
      earlier: ['- hi\n\n'],
      calls: [{ tool: 'shop_refund', args: REFUND }],
    },
    { prompt: 'Hello', calls: [] },
  ];
  const sent = cases.map((one) => ({
    ...one,
    comment: 'Wrong\r- prompt: x\u2028  calls: []\0',
    reply: 'a\n---\nb',
  }));
  const post = async (body) => (await ben.post('/api/feedback', body)).status;
  expect([await post(sent[1]), await post(sent[0]), await post(sent[0])]).toEqual([200, 200, 200]);
  expect(await post({ ...sent[0], comment: ' ' })).toBe(400);
  expect(await post({ ...sent[0], reply: 'x'.repeat(70_000) })).toBe(413);
  expect(await post(sent[0])).toBe(429);

  expect((await read('feedback')).rows).toMatchObject(
    sent.map((one) => ({ email: 'ben@example.com', draft: writeDraft(one) })),
  );
  const yaml = await (await ana.fetch('/api/admin/feedback?download=true')).text();
  expect(
    await readCases(`${folderWith({ 'cases.yaml': yaml })}/cases.yaml`, ['shop_refund']),
  ).toEqual([{ ...cases[0], earlier: ['- hi'] }, cases[1]]);
});
