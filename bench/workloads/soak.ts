import { setTimeout } from 'node:timers/promises';
import { DATABASES } from '../../e2e/servers/databases';
import { startDesk } from '../../e2e/servers/desk';
import { startRedis } from '../../e2e/servers/redis';
import { Events, Visitor } from '../../e2e/support/visitor';
import { type Exchange, pace, writerFor } from '../harness/model';
import { sumOrders, totalOf, withOrders } from '../harness/orders';
import { REST_MS, type Side, withProduct } from '../harness/side';
import type { Figure, Workload } from '../harness/workload';

const CONCURRENT = 200;
const PER_SECOND = 50;
const TURN_TOKENS = 250;
const TURN_MS = (TURN_TOKENS / PER_SECOND) * 1000;

const fateOf = (turn: number) =>
  (['disconnects', 'fails', 'moves', 'sums', 'reports'] as const)[turn % 10] ?? 'finishes';
const breaksOff = (turn: number) => /disconnects|fails/.test(fateOf(turn));

/** Every delta names its turn, so one that strays into another is noticed. */
function deltasOf(turn: number): string[] {
  const length = breaksOff(turn) ? TURN_TOKENS / 2 : TURN_TOKENS;
  return Array.from({ length }, (_, index) => `${turn}.${index} `);
}

/** A turn whose reader disconnects is never ended here: the app has to hang up. */
async function answerTurn(exchange: Exchange) {
  const asked = exchange.body.messages.at(-1)?.content ?? '';
  if (asked.endsWith('orders')) return sumOrders(exchange);
  const turn = Number(asked);
  await pace(deltasOf(turn), PER_SECOND, writerFor(exchange, 'answer'));
  if (!breaksOff(turn)) exchange.finish();
  if (fateOf(turn) === 'fails') await setTimeout(200).then(() => exchange.cut());
}

interface Seat {
  visitor: Visitor;
  /** The other instance's address. */
  elsewhere: string;
  rows: number;
}

async function sumsRight({ visitor, rows }: Seat): Promise<boolean> {
  const { text } = await visitor.turn(`${rows} orders`);
  return new RegExp(`\\b${totalOf(rows)}\\b`).test(text);
}

const TICKETS = 6;
const REPORT = {
  title: 'Soak',
  inputs: { turn: { type: 'integer' } },
  steps: [
    { as: 'own', tool: 'db_query', args: { sql: 'SELECT $turn::int AS turn' } },
    { as: 't1', tool: 'desk_list' },
    {
      as: 'events',
      tool: 'call_for_each',
      args: { tool: 'desk_events', sql: 'SELECT id FROM t1' },
    },
    { tool: 'query_data', args: { sql: 'SELECT turn, count(item) FROM own, events GROUP BY 1' } },
  ],
};

async function reportsRight({ visitor }: Seat, turn: number): Promise<boolean> {
  const events = await visitor.start('Soak', { report: { report: REPORT, values: { turn } } });
  const { rows } = (await events.toEnd()).of('tool-output-available').at(-1).output;
  return String(rows) === `${turn},${TICKETS}`;
}

/** Takes a turn at one instance. One that moves is read to its end at the other. */
async function isRight(seat: Seat, turn: number): Promise<boolean> {
  const { visitor, elsewhere } = seat;
  const fate = fateOf(turn);
  if (fate === 'sums') return sumsRight(seat);
  if (fate === 'reports') return reportsRight(seat, turn);

  const expected = deltasOf(turn).join('');
  const events = await visitor.start(String(turn), { resumable: fate !== 'disconnects' });
  if (fate === 'moves') {
    const { id } = (await events.until('data-turn')).data;
    await events.until('text-delta');
    await events.disconnect();
    const rest = await visitor.at(elsewhere).fetch(`/api/turns/${id}?after=${events.all.length}`);
    return events.text + (await new Events(rest).toEnd()).text === expected;
  }
  if (fate === 'disconnects') {
    while (events.text.length < expected.length) await events.until('text-delta');
    await events.disconnect();
  } else {
    await events.toEnd();
  }
  return events.text === expected && events.of('error').length === (fate === 'fails' ? 1 : 0);
}

async function keepBusy(seats: Seat[], durationMs: number) {
  const end = performance.now() + durationMs;
  const count = { turns: 0, wrong: 0 };
  const visitors = seats.map(async (seat, number) => {
    await setTimeout((number / CONCURRENT) * TURN_MS);
    while (performance.now() < end) {
      if (!(await isRight(seat, count.turns++).catch(() => false))) count.wrong++;
    }
  });
  await Promise.all(visitors);
  await setTimeout(REST_MS);
  return count;
}

async function soakPair(a: Side, b: Side): Promise<Figure[]> {
  for (const { model, untilTools } of [a, b]) {
    Object.assign(model, { answer: answerTurn, afterTool: sumOrders });
    await untilTools();
  }
  const memoryMb = async () => (await a.memoryMb()) + (await b.memoryMb());
  const seats = Array.from({ length: CONCURRENT }, (_, number) => ({
    visitor: new Visitor((number % 2 ? a : b).pageUrl),
    elsewhere: (number % 2 ? b : a).pageUrl,
    rows: 100 * (1 + (number % 47)),
  }));
  // The level to return to is that of servers which have compiled their code and cached each table.
  for (const seat of seats) await sumsRight(seat);
  await keepBusy(seats, 2 * TURN_MS);
  const base = await memoryMb();
  const { turns, wrong } = await keepBusy(seats, 120_000);
  const none = { unit: '', target: { atMost: 0 } } as const;
  return [
    { label: 'Soak: turns', value: turns, unit: '' },
    { label: 'Soak: turns mixed up or lost', value: wrong, ...none },
    {
      label: 'Soak: upstream requests left open',
      value: a.openUpstream() + b.openUpstream(),
      ...none,
    },
    {
      label: 'Soak: both servers’ memory, before → after',
      base,
      value: await memoryMb(),
      unit: 'MB',
      target: { times: 1.1 },
    },
  ];
}

export const soak: Workload = {
  runs: { product: 1 },
  measure: () =>
    withOrders(1000, async (api) => {
      const [redis, desk, database] = await Promise.all([
        startRedis(),
        startDesk(TICKETS),
        DATABASES.postgres(),
      ]);
      const TOOLS_CONFIG = JSON.stringify({
        openapi: { ...JSON.parse(api.env.TOOLS_CONFIG).openapi, ...desk.config.openapi },
        databases: { db: { url: database.url, public: true } },
      });
      const settings = { TOOLS_CONFIG, REDIS_URL: redis.url };
      return withProduct(settings, (a) => withProduct(settings, (b) => soakPair(a, b))).finally(
        () => Promise.all([redis.stop(), desk.close(), database.stop()]),
      );
    }),
};
