import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startDesk } from '@/e2e/servers/desk';
import { deployTools } from '@/e2e/support/deploy-tools';
import { question } from '@/e2e/support/visitor';

async function deploy(count, settings) {
  const desk = await startDesk(count, settings);
  onTestFinished(desk.close);
  await (await deployTools(desk.config)).overview();
  const { playTurn } = await import('@/e2e/support/play-turn');
  const each = (input, ...more) =>
    playTurn([question('Go')], [['desk_list', {}], ['call_for_each', input], ...more]);
  /** Posts a waiting reply again as a stock client would, approved. */
  function approve({ message }, choice) {
    const parts = message.parts.map((part) =>
      part.approval
        ? {
            ...part,
            state: 'approval-responded',
            approval: { ...part.approval, approved: true, choice },
          }
        : part,
    );
    return playTurn([question('Go'), { ...message, parts }], [], { continues: message });
  }
  return { desk, each, approve, playTurn };
}

const EVENTS = { tool: 'desk_events', sql: 'SELECT id, title FROM t1' };
const CLOSE = { tool: 'desk_edit', sql: 'FROM t1', arguments: { state: 'closed' } };
const count = (sql) => ['query_data', { sql }];

test('each row is read once, a few at a time, and the items of all become one table', async () => {
  const { desk, each } = await deploy(300, { concurrency: 3 });
  let [now, most] = [0, 0];
  desk.meddle = async () => {
    most = Math.max(most, ++now);
    await sleep(1);
    now--;
  };
  const { calls, told } = await each(
    EVENTS,
    count('SELECT count(item), count(DISTINCT id), max(result_id) FROM t2'),
  );
  expect([desk.reads.length, most]).toEqual([300, 3]);
  expect(calls[2].output).toMatchObject({ rows: [[300, 300, 2991]] });
  expect(told[1]).toMatch(/300 done.*columns repeat/);
  expect(told[2]).not.toContain('partial');
});

test('a busy service is waited for, and a row that fails marks the table as partial', async () => {
  const { desk, each } = await deploy(20);
  const times = [];
  desk.meddle = async (id) =>
    id === 7
      ? [404]
      : id === 9 && times.push(Date.now()) === 1
        ? [429, { 'retry-after': '1' }]
        : undefined;
  const { calls, told } = await each(EVENTS, count("SELECT id FROM t2 WHERE outcome <> 'done'"));
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  expect(calls[2].output.rows).toEqual([[7]]);
  expect(told[2]).toContain('t2 is partial');
});

test('a 429 on the last row is waited for too', async () => {
  const { desk, each } = await deploy(4);
  desk.meddle = async (id) => {
    if (id !== 4 || desk.reads.length > 4) return;
    await sleep(50);
    return [429, { 'retry-after': '0' }];
  };
  expect((await each(EVENTS)).told[1]).toContain('4 done');
});

test('the table has a tried row’s result, an edited shared value and its own outcome', async () => {
  const { each, approve } = await deploy(3);
  const waiting = await each({ ...CLOSE, sql: "SELECT id, 'old' AS outcome FROM t1" });
  const shared = { state: 'open' };
  await approve(waiting, { rows: [0], shared, isTrial: true });
  const { message } = await approve(waiting, { rows: [1, 2], shared });
  const { output } = message.parts.findLast((part) => part.output?.summary);
  expect(output.summary).toContain('changed some values');
  expect(output.incomplete).toBeUndefined();
  expect(output.rows[0]).toEqual({
    id: 1,
    state: 'open',
    row_outcome: 'old',
    outcome: 'done',
    result_id: 1,
    result_state: 'open',
  });
});

test.each([
  [
    { order_no: 'A', total: 100, items: [{ sku: 'x' }] },
    [{ order_no: 'A', total: 100, items: [{ sku: 'x' }] }],
  ],
  [{ code: 0, total: 1, items: [{ sku: 'x' }] }, [{ sku: 'x' }]],
  [{ columns: ['a'], rows: [{ a: 1 }, null] }, [{ a: 1 }, { result: null }]],
])('%j gives %j', async (forModel, items) => {
  const { readRowResult } = await import('./batch-result');
  expect(readRowResult({ spec: { schema: {} } }, {}, { forModel })).toMatchObject({
    items,
    partial: undefined,
  });
});

test('it stops if the first rows all fail alike, and says why', async () => {
  const { desk, each } = await deploy(200);
  desk.meddle = async () => [403];
  expect((await each(EVENTS)).told[1]).toMatch(/failed alike.*403/);
  expect(desk.reads.length).toBeLessThan(10);
});

test.each([
  [{ ...EVENTS, tool: 'call_for_each' }, 'batch-tool-unknown'],
  [{ ...EVENTS, sql: 'SELECT title FROM t1' }, 'batch-no-argument'],
  [{ ...EVENTS, sql: 'SELECT range AS id FROM range(5001)' }, 'batch-too-large'],
  [{ ...CLOSE, arguments: { state: 'gone' } }, 'batch-all-invalid'],
])('%j is refused', async (input, code) => {
  expect((await (await deploy(3)).each(input)).calls[1].problem.code).toBe(code);
});

test('a stock client is sent the rows, and approves those that are valid and no repeats', async () => {
  const { desk, each, approve } = await deploy(3);
  const sql = `SELECT id, state, if(id = 2, repeat('x', 21), NULL) AS note, 'Oslo' AS "address.city" FROM (FROM t1 UNION ALL FROM t1 WHERE id = 3)`;
  const asked = await each({
    ...CLOSE,
    sql,
    arguments: { state: 'closed', address: { country: 'NO' } },
  });
  expect(asked.message.parts.find(({ type }) => type === 'data-batch').data.batch).toMatchObject({
    context: ['state'],
    faults: { 1: expect.stringContaining('note') },
    repeats: [3],
  });
  expect(desk.writes).toEqual([]);

  const { requests } = await approve(asked);
  const sent = { state: 'closed', address: { city: 'Oslo', country: 'NO' } };
  expect(desk.writes.toSorted((a, b) => a.id - b.id)).toEqual([
    { id: 1, ...sent },
    { id: 3, ...sent },
  ]);
  expect(JSON.stringify(requests[0].prompt.at(-1))).toContain('2 done, 0 failed, 2 not run');
});

test('in any order of trials, approvals, stops and sequels from two devices, a row is sent once for each approval of it', async () => {
  const { desk, each, approve, playTurn } = await deploy(8);
  const { Turn } = await import('../turn/running/turn');
  const { settleApproval } = await import('../approvals/settle-approval');
  const turns = vi.spyOn(Turn.prototype, 'listen');
  const act = fc.record({
    kind: fc.constantFrom('trial', 'approve', 'sequel'),
    rows: fc.uniqueArray(fc.nat(7), { minLength: 1 }),
    attempt: fc.integer({ min: 1, max: 2 }),
    stopsAfter: fc.option(fc.nat(3)),
  });
  const answers = fc.array(fc.constantFrom(200, 200, 422, 429, 500), {
    minLength: 8,
    maxLength: 8,
  });
  const property = fc.asyncProperty(
    fc.array(fc.array(act, { minLength: 1, maxLength: 2 }), { maxLength: 3 }),
    answers,
    async (moments, statuses) => {
      const asked = await each(CLOSE);
      const { approvalId, id: toolCallId } = asked.calls[1];
      desk.writes.length = 0;
      for (const together of moments) {
        const before = desk.writes.length;
        desk.meddle = async (id) => {
          if (together.some(({ stopsAfter }) => stopsAfter === desk.writes.length - before))
            turns.mock.contexts.at(-1).abort();
          return [statuses[id - 1], { 'retry-after': '0' }];
        };
        await Promise.all(
          together.map(({ kind, rows, attempt }) => {
            const choice = {
              rows,
              isTrial: kind === 'trial',
              attempts: Object.fromEntries(rows.map((row) => [row, attempt])),
              edits: { 0: { id: 1, note: 'edited' } },
            };
            const run = { tool: 'call_for_each', input: CLOSE, batch: { id: approvalId, choice } };
            return kind === 'sequel'
              ? playTurn([question('Go')], [], { run })
              : approve(asked, choice);
          }),
        );
      }

      const truth = await settleApproval(
        { visitor: 'visitor' },
        { approvalId, toolCallId, toolName: 'call_for_each', rowsSeen: 'none' },
      );
      for (const [row, status] of statuses.entries()) {
        const sent = desk.writes.filter(({ id }) => id === row + 1);
        const { state, attempt = 0 } = truth.chunks[0].data.rows[row] ?? {};
        expect(state).toBe(
          sent[0] && { 200: 'done', 422: 'failed', 429: 'failed', 500: 'unknown' }[status],
        );
        expect(sent).toEqual(
          Array(state ? attempt + 1 : 0).fill({
            id: row + 1,
            state: 'closed',
            ...(row === 0 && { note: 'edited' }),
          }),
        );
        if (state !== 'failed') expect(sent.length).toBeLessThanOrEqual(1);
      }
    },
  );
  await fc.assert(property, { seed: 23, numRuns: 30, endOnFailure: true });
}, 60_000);
