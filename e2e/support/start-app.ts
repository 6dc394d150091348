import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from '../servers/listen';

export const NO_LIMITS = { RATE_LIMIT_PER_MINUTE: '1000000', DAILY_BUDGET_CNY: '1000000' };

/** Starts `cwd`'s production build on a free loopback port, with `env` as its only configuration. */
export async function startApp(env = {}, cwd = '.') {
  const port = await freePort();
  const child = spawn(
    process.execPath,
    ['node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1'],
    // The last variable keeps Next from loading a developer's .env, and with it a real key.
    {
      cwd,
      env: { PATH: process.env.PATH, PORT: String(port), ...env, __NEXT_PROCESSED_ENV: 'true' },
    },
  );
  const exited = once(child, 'exit');
  let log = '';

  await new Promise((resolve, reject) => {
    const onOutput = (chunk) => {
      log += chunk;
      if (log.includes('Ready')) resolve();
    };
    child.stdout.on('data', onOutput);
    child.stderr.on('data', onOutput);
    exited.then(() => reject(new Error(`The app did not start:\n${log}`)));
  });

  return {
    url: `http://127.0.0.1:${port}`,
    pid: child.pid,
    log: () => log,
    async stop(signal = 'SIGKILL') {
      child.kill(signal);
      await exited;
    },
  };
}
