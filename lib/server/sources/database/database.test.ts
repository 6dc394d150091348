import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DATABASES, PASSWORD } from '@/e2e/servers/databases';
import { deployTools } from '@/e2e/support/deploy-tools';
import { question } from '@/e2e/support/visitor';

const many = (write) => Array.from({ length: 1000 }, (_, at) => write(at)).join(';');

const DIALECTS = {
  postgres: {
    setUp: `CREATE TABLE customers (id bigint PRIMARY KEY, name text);
      CREATE TABLE bills (id int PRIMARY KEY, customer bigint REFERENCES customers, fee numeric(24,4), due date, paid timestamptz, memo text);
      COMMENT ON TABLE bills IS '客户发票 invoices'; COMMENT ON COLUMN bills.fee IS 'In yuan, with tax';
      CREATE SEQUENCE counter; CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM bills; SELECT 1';
      ${many((at) => `CREATE VIEW log_${at} AS SELECT 1 AS id, 2 AS level`)}`,
    writes: [
      'WITH gone AS (DELETE FROM bills RETURNING id) SELECT * FROM gone',
      "SELECT nextval('counter')",
      'SELECT * INTO copied FROM bills',
      "SELECT set_config('transaction_read_only', 'off', false), wipe()",
      'SELECT 1) AS a; COMMIT; DELETE FROM bills; SELECT * FROM (SELECT 1',
      'SELECT pg_terminate_backend(pid) FROM pg_stat_activity',
    ],
    set: "SELECT set_config('search_path', 'nowhere', false)",
    sleep: 'SELECT pg_sleep(60)',
    sleeping: "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'",
    series: (count) => `SELECT * FROM generate_series(1, ${count})`,
    odd: [
      "SELECT 'NaN'::numeric, '0044-03-15 BC'::date, 1e40::numeric, true",
      ['NaN', '0044-03-15 BC', `1${'0'.repeat(40)}`, true],
    ],
  },
  mysql: {
    setUp: `CREATE TABLE customers (id bigint PRIMARY KEY, name text);
      CREATE TABLE bills (id int PRIMARY KEY, customer bigint, fee decimal(24,4) COMMENT 'In yuan, with tax', due date, paid timestamp NULL, memo text,
        FOREIGN KEY (customer) REFERENCES customers (id)) COMMENT '客户发票 invoices';
      CREATE SEQUENCE counter; CREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM bills; RETURN 1; END; SET time_zone = '+00:00';
      ${many((at) => `CREATE TABLE log_${at} (id int, level int) ENGINE MEMORY`)}`,
    writes: [
      'SELECT nextval(counter)',
      "SELECT 1 INTO OUTFILE 'out'",
      'SELECT 1 /*!50000 INTO @kept */',
      'TRUNCATE bills',
    ],
    set: 'SELECT @kept := 1',
    sleep: 'SELECT sleep(60)',
    sleeping: "SELECT 1 FROM information_schema.processlist WHERE state = 'User sleep'",
    series: (count) => `SELECT * FROM seq_1_to_${count}`,
    odd: [
      "SELECT CAST('0000-00-00' AS date), 18446744073709551615, x'00ff'",
      ['0000-00-00', '18446744073709551615', '0x00ff'],
    ],
  },
};

describe.each(Object.keys(DIALECTS))('%s', (kind) => {
  const dialect = DIALECTS[kind];
  let database = { run: async (_) => [], stop() {} };
  beforeAll(async () => {
    database = await DATABASES[kind]();
    await database.run(dialect.setUp);
    await database.run(`INSERT INTO customers VALUES (9007199254740993, '华东 "A"'); INSERT INTO bills VALUES
      (1, 9007199254740993, 12345678901234567.8901, '2026-12-31', '2026-12-31 16:30:00${kind === 'postgres' ? 'Z' : ''}', ''),
      (2, NULL, 0.1, NULL, NULL, 'two\nlines')`);
  }, 90_000);
  afterAll(() => database.stop());

  async function deploy(source = {}) {
    const deployed = await deployTools({ databases: { db: { url: database.url, ...source } } });
    await deployed.overview();
    const { playTurn } = await import('@/e2e/support/play-turn');
    const play = (...calls) =>
      playTurn([question('Go')], calls, { timeZone: 'Asia/Shanghai', keepsData: true });
    return {
      ...deployed,
      play,
      query: async (...all) => (await play(...all.map((sql) => ['db_query', { sql }]))).calls,
    };
  }

  test('finds a table among a thousand, with its keys and comments', async () => {
    const { play } = await deploy({ exclude: ['log_7*'] });
    const { told, calls } = await play(
      ['db_describe', { query: '发票' }],
      ['db_describe', { tables: ['log_77'] }],
      ['db_describe', {}],
    );
    expect(calls[0].output.tables).toMatchObject([
      { table: 'bills', comment: '客户发票 invoices' },
    ]);
    expect(told[0]).toMatch(
      /id int\S* \(primary key\).*references customers\.id.*In yuan, with tax/,
    );
    expect(told[1]).toContain('There is no table log_77');
    expect(told[2]).toMatch(/8\d\d more/);
  });

  test('values arrive exactly, and the result is a table like any other', async () => {
    const { play } = await deploy();
    const sql =
      'SELECT b.*, c.name, c.id FROM bills b LEFT JOIN customers c ON c.id = customer ORDER BY b.id;';
    const { calls } = await play(
      ['db_query', { sql }],
      ['query_data', { sql: 'SELECT sum(fee), max(paid)::DATE FROM t1' }],
      ['db_query', { sql: dialect.odd[0] }],
      ['db_query', { sql: 'SELECT id FROM bills WHERE id = 0' }],
    );
    expect(calls[0].output.rows).toEqual([
      [
        1,
        '9007199254740993',
        '12345678901234567.8901',
        '2026-12-31',
        expect.stringMatching(/^2027-01-01.00:30:00\+08/),
        '',
        '华东 "A"',
        '9007199254740993',
      ],
      [2, null, '0.1000', null, null, 'two\nlines', null, null],
    ]);
    expect(calls[1].output.rows).toEqual([['12345678901234567.9901', '2027-01-01']]);
    expect(calls[2].output.rows).toEqual([dialect.odd[1]]);
    expect(calls[3].output).toMatchObject({ columns: [{ name: 'id' }], rows: [] });
  });

  test('nothing writes, leaves its transaction or changes a setting for the next caller', async () => {
    const { query } = await deploy();
    const writes = [
      'DELETE FROM bills',
      'SELECT 1; DELETE FROM bills',
      'COMMIT; DROP TABLE bills',
      'SELECT wipe()',
      'SET ROLE NONE',
      ...dialect.writes,
    ];
    const calls = await query(
      ...writes,
      dialect.set,
      'SELECT count(*) FROM bills',
      'SELECT sum(price) FROM bills',
    );
    expect(calls.slice(0, writes.length).map(({ problem }) => problem?.code)).toEqual(
      writes.map(() => expect.stringMatching(/^sql-/)),
    );
    expect(calls.at(-2).output.rows).toEqual([[2]]);
    expect(calls.at(-1).summary).toMatch(/price.*bills: id int/s);
  });

  test('a result past the limit is cut and marked, as is what comes of it', async () => {
    const { play } = await deploy();
    const { told } = await play(
      ['db_query', { sql: dialect.series(600_000) }],
      ['query_data', { sql: 'SELECT count(*) FROM t1' }],
    );
    expect(told[1]).toMatch(/500000.*t1 is partial/s);
  }, 30_000);

  test('numbers stay numbers, and what the database cuts or shifts is said', async () => {
    const { play } = await deploy();
    if (kind === 'postgres') {
      const sql =
        'SELECT a::money AS fee, (a / 7) * (a / (a + 3)) * (a / 13) AS x FROM (VALUES (9.5), (1000.25), (20)) t(a)';
      const { told } = await play(
        ['db_query', { sql }],
        ['query_data', { sql: 'SELECT max(fee), max(x)::INT FROM t1' }],
      );
      expect(told.join()).toMatch(/x is rounded to.*\["1000.25",10962\]/s);
      return;
    }
    const sql =
      'WITH RECURSIVE n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n WHERE i < 5000) SELECT count(*) FROM n';
    expect((await play(['db_query', { sql }])).told[0]).toContain('cut it short');
    const { playTurn } = await import('@/e2e/support/play-turn');
    for (const [timeZone, day] of [
      ['America/New_York', '2026-12-31'],
      ['Pacific/Kiritimati', 'UTC+00:00'],
    ]) {
      const call = [
        'db_query',
        { sql: 'SELECT date(paid + INTERVAL 10 HOUR) FROM bills WHERE id = 1' },
      ];
      expect((await playTurn([question('Go')], [call], { timeZone })).told[0]).toContain(day);
    }
  });

  test('Stop and the time limit end a query in the database', async () => {
    const sleeping = () => expect.poll(() => database.run(dialect.sleeping), { timeout: 10_000 });
    const stop = new AbortController();
    void (await deploy()).call(
      'db_query',
      { sql: dialect.sleep },
      { signal: stop.signal, data: {} },
    );
    await sleeping().toHaveLength(1);
    stop.abort();
    await sleeping().toEqual([]);

    const [call] = await (await deploy({ timeoutSeconds: 1 })).query(dialect.sleep);
    expect(call.problem.code).toBe('read-timeout');
    await sleeping().toEqual([]);
  }, 30_000);

  test('an administrator’s account is refused, with the way to a safe one, and no password shows', async () => {
    const { problem } = await (await deploy({ url: database.adminUrl })).source('db');
    expect(problem.code).toBe('database-account-unsafe');
    expect(problem.next.en).toContain('GRANT SELECT');

    const lost = await deploy({ url: `${database.url}_none` });
    expect((await lost.source('db')).problem.code).toBe('database-refused');
    expect(JSON.stringify(await lost.overview()) + lost.log()).not.toContain(PASSWORD.slice(-4));
  });
});
