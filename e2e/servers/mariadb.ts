import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { findServer, serverEnvironment } from '../../scripts/find-server.js';
import { freePort } from './listen';
import { startProgram } from './start-program';

/** A real MariaDB on loopback, with an empty database `shop`. Its `root` has no password. */
export async function startMariaDb() {
  const [data, port] = [await mkdtemp(join(tmpdir(), 'infly-mariadb-')), await freePort()];
  const program = findServer('mariadbd');
  const options = { cwd: data, env: serverEnvironment() };
  const common = [
    '--no-defaults',
    `--basedir=${dirname(dirname(program))}`,
    `--datadir=${data}`,
    `--user=${userInfo().username}`,
    '--innodb-log-file-size=8M',
  ];
  const setUp = [
    ...common,
    '--auth-root-authentication-method=normal',
    '--skip-test-db',
    '--force',
  ];
  await promisify(execFile)(findServer('mariadb-install-db'), setUp, options);
  const args = [
    ...common,
    '--bind-address=127.0.0.1',
    `--port=${port}`,
    '--socket=socket',
    '--character-set-server=utf8mb4',
  ];
  const server = await startProgram(program, args, options, /ready for connections/);
  return {
    port,
    url: `mysql://root@127.0.0.1:${port}/`,
    async stop() {
      await server.stop();
      await rm(data, { recursive: true });
    },
  };
}
