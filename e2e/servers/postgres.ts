import { execFile } from 'node:child_process';
import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findServer, serverEnvironment } from '../../scripts/find-server.js';
import { freePort } from './listen';
import { startProgram } from './start-program';

const NOBODY = 65534;

/** A real, empty Postgres on loopback. `down` and `up` keep its data, and `stop` removes it. */
export async function startPostgres(port, { tlsRule = '' } = {}) {
  port ??= await freePort();
  const data = await mkdtemp(join(tmpdir(), 'infly-postgres-'));
  // Postgres refuses to run as root.
  const user = process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY };
  if (user) await chown(data, NOBODY, NOBODY);
  const options = { cwd: data, env: { ...serverEnvironment(), LC_ALL: 'C' }, ...user };

  const setUp = ['-D', data, '-U', 'infly', '-A', 'trust', '-E', 'UTF8', '--no-sync'];
  await promisify(execFile)(findServer('initdb'), setUp, options);
  const args = ['-D', data, '-h', '127.0.0.1', '-p', port, '-k', '', '-F'];
  if (tlsRule) {
    const certify =
      'req -x509 -newkey rsa:2048 -nodes -subj /CN=db -keyout server.key -out server.crt';
    await promisify(execFile)('openssl', certify.split(' '), options);
    await writeFile(join(data, 'pg_hba.conf'), `${tlsRule} all all all trust\n`);
    args.push('-l');
  }
  const start = () => startProgram(findServer('postgres'), args, options, /ready to accept/);
  let server = await start();

  // Unlike SIGKILL, this also ends its children and their connections.
  const down = () => server.stop('SIGINT');
  return {
    port,
    url: `postgres://infly@127.0.0.1:${port}/postgres`,
    down,
    async up() {
      server = await start();
    },
    async stop() {
      await down();
      await rm(data, { recursive: true });
    },
  };
}
