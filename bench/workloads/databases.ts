import assert from 'node:assert';
import { createConnection } from 'mysql2/promise';
import pg from 'pg';
import { DATABASES } from '../../e2e/servers/databases';
import { askOnce } from '../harness/post-turn';
import { withProduct } from '../harness/side';
import { type Figure, timed, type Workload } from '../harness/workload';

const ROWS = 10_000_000;
const QUERIES = {
  'A query of 100,000 rows': ['SELECT * FROM orders WHERE id <= 100000', 'has 100000 rows'],
  'Summing 10,000,000 rows where they lie': ['SELECT sum(amount) FROM orders', '49999950000.00'],
};

const COLUMNS =
  'id bigint PRIMARY KEY, day date, region varchar(20), customer varchar(40), quantity int, amount decimal(12,2), note text';
const values = (n: string, day: string) =>
  `${n}, ${day}, concat('Region ', ${n} % 7), concat('Customer ', ${n} * 31 % 5003), ${n} % 12, ${n} % 1000000 / 100.0, concat('Order ', ${n})`;

const KINDS = {
  postgres: {
    fill: `CREATE UNLOGGED TABLE orders (${COLUMNS}); INSERT INTO orders SELECT ${values('n', "date '2026-01-01' + n % 365")} FROM generate_series(1, ${ROWS}) n; ANALYZE`,
    async connect(url: string) {
      const client = new pg.Client(url);
      await client.connect();
      return client;
    },
  },
  mysql: {
    fill: `CREATE TABLE orders (${COLUMNS}) ENGINE MyISAM; INSERT INTO orders SELECT ${values('seq', "date '2026-01-01' + INTERVAL seq % 365 DAY")} FROM seq_1_to_${ROWS}`,
    connect: (url: string) => createConnection(url),
  },
};

async function measure(kind: keyof typeof KINDS): Promise<Figure[]> {
  const database = await DATABASES[kind]();
  try {
    await database.run(KINDS[kind].fill);
    const driver: { query(sql: string): Promise<unknown>; end(): Promise<void> } = await KINDS[
      kind
    ].connect(database.url);
    const TOOLS_CONFIG = JSON.stringify({ databases: { db: { url: database.url, public: true } } });
    return await withProduct({ TOOLS_CONFIG }, async (side) => {
      await side.untilTools();
      const figures: Figure[] = [];
      for (const [label, [sql = '', expected = '']] of Object.entries(QUERIES)) {
        side.model.answer = (exchange) => exchange.call('db_query', { sql }).finish();
        const times = { base: Infinity, value: Infinity };
        for (let run = 0; run < 4; run++) {
          times.base = Math.min(times.base, await timed(() => driver.query(sql)));
          times.value = Math.min(times.value, await timed(() => askOnce(side)));
          assert(
            side.requests.at(-1)?.body.messages.at(-1)?.content.includes(expected),
            'Wrong result',
          );
        }
        figures.push({
          label: `${label}, ${kind} driver alone → chat`,
          ...times,
          unit: 'ms',
          target: { times: 2 },
        });
      }
      return figures;
    }).finally(() => driver.end());
  } finally {
    await database.stop();
  }
}

export const databases: Workload = {
  runs: { product: 1 },
  measure: async () => [...(await measure('postgres')), ...(await measure('mysql'))],
};
