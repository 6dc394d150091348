import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { makeOrders } from '../../e2e/servers/orders-api';
import { Visitor } from '../../e2e/support/visitor';
import { postTurn, question } from '../harness/post-turn';
import { familyCpuMs, familyMb } from '../harness/process-tree';
import { type Side, withProduct } from '../harness/side';
import { median, timed, type Workload } from '../harness/workload';

/** A question that begins with SELECT is run as SQL, and its result is the answer. */
const withSql = <Result>(measure: (side: Side) => Promise<Result>) =>
  withProduct({}, (side) => {
    side.model.answer = (exchange) => {
      const sql = exchange.body.messages.at(-1)?.content.match(/SELECT .*$/)?.[0];
      (sql ? exchange.call('query_data', { sql }) : exchange.text('Hello')).finish();
    };
    side.model.afterTool = (exchange) =>
      exchange.text(exchange.body.messages.at(-1)?.content ?? '').finish();
    return measure(side);
  });

function ordersCsv(rows: number, tag: unknown) {
  const lines = makeOrders(rows).map((order: object) => `${Object.values(order)},${tag}`);
  return Buffer.from(`order_id,region,customer,amount,paid_on,tag\n${lines.join('\n')}`);
}

/** In slices, as `fetch` copies a whole buffer at once, which would stall the process that does the timing. */
function posting(bytes: Buffer) {
  async function* slices() {
    for (let at = 0; at < bytes.length; at += 2 ** 16) yield bytes.subarray(at, at + 2 ** 16);
  }
  return { method: 'POST', body: slices(), duplex: 'half', redirect: 'error' };
}

/** A new visitor attaches a file. Resolves with a function that runs SQL over it. */
async function attach({ pageUrl }: Side, body: Buffer) {
  const visitor = new Visitor(pageUrl);
  const { key, error } = await (await visitor.fetch('/api/files?name=a.csv', posting(body))).json();
  assert(key, error);
  const file = { type: 'file', mediaType: 'text/csv', filename: 'a.csv', url: `sha256:${key}` };
  return async (text: string): Promise<string> =>
    (await visitor.turn([{ role: 'user', parts: [file, { type: 'text', text }] }])).text;
}

export const takingTurns: Workload = {
  runs: { product: 3 },
  measure: () =>
    withSql(async (side) => {
      const visitors: Awaited<ReturnType<typeof attach>>[] = [];
      for (let tag = 0; tag < 12; tag++) visitors.push(await attach(side, ordersCsv(100_000, tag)));
      async function cpuPerQuery(count: number) {
        const before = familyCpuMs(side.pid);
        for (let turn = 0; turn < 36; turn++)
          assert.match(
            (await visitors[turn % count]?.('SELECT sum(amount) FROM t1')) ?? '',
            /5040000/,
          );
        return (familyCpuMs(side.pid) - before) / 36;
      }
      await cpuPerQuery(1);
      const [base, value] = [await cpuPerQuery(1), await cpuPerQuery(12)];
      return [
        {
          label: 'A query, one visitor → 12 taking turns, CPU',
          base,
          value,
          unit: 'ms',
          target: { times: 2 },
        },
      ];
    }),
};

export const heavyLoad: Workload = {
  runs: { product: 1 },
  measure: () =>
    withSql(async (side) => {
      const hello = () => timed(() => postTurn(side, question('Hello')));
      const trivial: number[] = [];
      for (let turn = 0; turn < 30; turn++) trivial.push(await setTimeout(20).then(hello));

      const post = async (body: Buffer) =>
        (
          await new Visitor(side.pageUrl).fetch('/api/chat', {
            ...posting(body),
            headers: { 'content-type': 'application/json' },
          })
        ).text();
      const query = async (sql: string) => (await attach(side, ordersCsv(1, 0)))(sql);
      const files = [1, 2, 3, 4].map((tag) => ordersCsv(500_000, tag));
      const junk = Buffer.from(`[${'{},'.repeat(31_000_000)}{}]`);
      const result = {
        type: 'tool-orders',
        toolCallId: 'a',
        state: 'output-available',
        input: {},
        output: makeOrders(250_000),
      };
      const asked = JSON.parse(question('SELECT sum(amount) FROM t3')).messages[0];
      const history = Buffer.from(
        JSON.stringify({
          messages: [asked, { role: 'assistant', parts: [result, result, result] }, asked],
        }),
      );
      const loads = {
        'four 29 MB files': () =>
          Promise.all(
            files.map(async (file) =>
              assert.match(
                await (await attach(side, file))('SELECT sum(amount) FROM t1'),
                /25200000/,
              ),
            ),
          ),
        'a 1.5 GB string': () => query("SELECT repeat('x', 1500000000)"),
        'four large sorts': () =>
          Promise.all(
            files.map(() =>
              query('SELECT max(x) FROM (SELECT list(md5(range::TEXT)) AS x FROM range(2e7::INT))'),
            ),
          ),
        '93 MB of empty objects': () => post(junk),
        '90 MB of history': async () => assert.match(await post(history), /12600000/),
      };

      const figures = [];
      for (const [shape, load] of Object.entries({
        ...loads,
        'all at once': () => Promise.all(Object.values(loads).map((one) => one())),
      })) {
        let [peak, stall, isDone] = [0, 0, false];
        const watch = setInterval(() => {
          peak = Math.max(peak, familyMb(side.pid));
        }, 10);
        const others = (async () => {
          while (!isDone) stall = Math.max(stall, await setTimeout(20).then(hello));
        })();
        await load().finally(() => {
          isDone = true;
          clearInterval(watch);
        });
        await others;
        figures.push(
          {
            label: `Server and children under ${shape}`,
            value: peak,
            unit: 'MB' as const,
            target: { atMost: 1500 },
          },
          {
            label: `A trivial turn → its longest beside ${shape}`,
            base: median(trivial),
            value: stall,
            unit: 'ms' as const,
            target: { times: 20 },
          },
        );
      }
      return figures;
    }),
};
