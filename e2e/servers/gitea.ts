import { execFileSync } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findServer } from '../../scripts/find-server.js';
import { freePort } from './listen';
import { startProgram } from './start-program';

const TOPICS = [
  'Login fails',
  'Export is slow',
  '发票金额不对',
  'Search finds nothing',
  'Crash on save',
];

/** A real Gitea on loopback, whose repository `acme/desk` has this many tickets. Every ninth is closed. */
export async function startGitea(tickets) {
  const program = findServer('gitea');
  if (!program) throw new Error('Put gitea on the PATH. conda-forge has it.');
  const [folder, port] = [await mkdtemp(join(tmpdir(), 'gitea-')), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  await writeFile(
    join(folder, 'app.ini'),
    `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true\nWORK_PATH = ${folder}
[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${port}\nROOT_URL = ${url}/\nDISABLE_SSH = true\nOFFLINE_MODE = true
[database]\nDB_TYPE = sqlite3\nSQLITE_JOURNAL_MODE = WAL\n[security]\nINSTALL_LOCK = true\n[cron.update_checker]\nENABLED = false\n`,
  );
  const options = {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, USER: process.env.USER },
  };
  const config = ['--config', join(folder, 'app.ini')];
  const run = (command) =>
    String(execFileSync(program, [...config, ...command.split(' ')], options)).trim();
  run('migrate');
  run(
    'admin user create --username acme --random-password --email acme@example.com --must-change-password=false',
  );
  const token = run('admin user generate-access-token --username acme --scopes all --raw')
    .split('\n')
    .at(-1);
  const server = await startProgram(
    program,
    [...config, 'web'],
    options,
    /Starting new Web server/,
  );

  const headers = { authorization: `token ${token}` };
  async function api(path, method = 'GET', body = undefined) {
    const init = {
      method,
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    return fetch(`${url}/api/v1${path}`, init);
  }
  while (!(await api('/version').catch(() => undefined)))
    await new Promise((resolve) => setTimeout(resolve, 100));
  await api('/user/repos', 'POST', { name: 'desk' });
  for (let number = 1; number <= tickets; number++) {
    const ticket = {
      title: `${TOPICS[number % 5]} (${number})`,
      body: `Seen ${number % 7} times.`,
      closed: number % 9 === 0,
    };
    await api('/repos/acme/desk/issues', 'POST', ticket);
  }

  return {
    url,
    api,
    source: { spec: `${url}/swagger.v1.json`, baseUrl: `${url}/api/v1`, headers },
    async stop() {
      await server.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
