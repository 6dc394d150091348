import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { startPostgres } from '@/e2e/servers/postgres';
import { connect } from './connect';

vi.spyOn(console, 'log').mockImplementation(() => {});
// As hosted servers are: TLS only, with a certificate that Node doesn't know.
const server = await startPostgres(undefined, { tlsRule: 'hostssl' });
afterAll(server.stop);

const usesTls = async (query, { url } = server) =>
  (
    await connect(url + query)((db) =>
      db.execute('select ssl from pg_stat_ssl where pid = pg_backend_pid()'),
    )
  ).rows[0].ssl;

test.each([
  ['Supabase', '?sslmode=require&supa=base-pooler.x'],
  ['Neon', '?sslmode=require&channel_binding=require'],
  ['Heroku', ''],
  ['a pooler', '?sslmode=prefer&pgbouncer=true'],
])('a URL as %s gives it connects over TLS', async (_, query) => {
  vi.stubEnv('VERCEL', '1');
  expect(await usesTls(query)).toBe(true);
});

test('a server that refuses TLS to this account is used without, unless a certificate is given', async () => {
  const plain = await startPostgres(undefined, { tlsRule: 'hostnossl' });
  onTestFinished(plain.stop);
  expect(await usesTls('', plain)).toBe(false);
  await expect(usesTls('?sslrootcert=package.json', plain)).rejects.toMatchObject({
    code: 'database-down',
  });
});

test('verify-full still checks the certificate', async () => {
  await expect(usesTls('?sslmode=verify-full')).rejects.toMatchObject({ code: 'database-down' });
});
