import { sql } from 'drizzle-orm';
import { afterAll, expect, test, vi } from 'vitest';
import { startPostgres } from '@/e2e/servers/postgres';
import { databaseCheck, fixFor } from '@/lib/cli/doctor/database-check';
import { getConfig, parseConfig } from '@/lib/server/config/config';
import { connect } from './connect';
import { database, databaseHealth } from './database';
import { migrate } from './migrate';
import { MIGRATIONS } from './migrations/registry';

const postgres = await startPostgres();
process.env.DATABASE_URL = postgres.url.replace('@', ':hunter2-secret@');
const log = vi.spyOn(console, 'log').mockImplementation(() => {});
const logged = () => log.mock.calls.join('\n');
const examine = async () => (await databaseCheck.run(getConfig()).next()).value;

afterAll(() => postgres.stop());

test('a database that is down, at first or later, gives a clear error and is used once it is back', async () => {
  for (let round = 0; round < 2; round++) {
    await postgres.down();
    await expect(database((db) => db.execute('select 1'))).rejects.toMatchObject({
      code: 'database-down',
      status: 503,
    });
    expect(await examine()).toMatchObject({ status: 'fail', fix: expect.stringMatching(/host/) });
    await postgres.up();
    expect(await databaseHealth()).toBe('up');
    expect(await examine()).toMatchObject({ status: 'ok' });
  }
  expect(logged()).not.toContain('hunter2');
});

test('instances that start together apply a migration once', async () => {
  const migrations = {
    once: 'create table once (n int); select pg_sleep(0.1); insert into once values (1)',
  };
  await Promise.all([1, 2, 3].map(() => connect(postgres.url)((db) => migrate(db, migrations))));
  expect((await database((db) => db.execute('select n from once'))).rows).toEqual([{ n: 1 }]);
});

test('instances that start together on an empty database all get its tables', async () => {
  await database((db) => db.execute('create database fresh'));
  const url = postgres.url.replace(/postgres$/, 'fresh');
  const read = (db) => db.execute('select name from infly_migrations');
  for (const { rows } of await Promise.all([1, 2, 3].map(() => connect(url)(read)))) {
    expect(rows.map(({ name }) => name)).toEqual(Object.keys(MIGRATIONS));
  }
});

test('a database that can’t hold Chinese is refused, and the doctor says how to make one', async () => {
  await database((db) => db.execute(`create database latin encoding 'LATIN1' template template0`));
  const refusal = await connect(postgres.url.replace(/postgres$/, 'latin'))(() => {}).catch(
    (e) => e,
  );
  expect(refusal).toMatchObject({ code: 'database-down' });
  expect(fixFor(refusal.cause.message)).toContain('UTF8');
});

test('a migration that fails leaves nothing behind', async () => {
  const broken = { half: 'create table half (n int); select nonsense' };
  await expect(database((db) => migrate(db, broken))).rejects.toThrow();
  await database((db) => migrate(db, { half: 'create table half (n int)' }));
});

test('a failed query’s values stay out of the log', async () => {
  const query = sql`select ${'my diary'} from nowhere`;
  await expect(database((db) => db.execute(query))).rejects.toThrow();
  expect(logged()).toContain('nowhere');
  expect(logged()).not.toContain('my diary');
});

test('another kind of address is refused without being repeated', () => {
  expect(() => parseConfig({ DATABASE_URL: 'mysql://me:secret@db.example.test' })).toThrow(
    /^Bad configuration:\n- DATABASE_URL must be a postgres:\/\/ URL$/,
  );
});
