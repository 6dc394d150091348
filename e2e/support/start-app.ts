import { randomUUID } from 'node:crypto';
import { freePort } from '../servers/listen';
import { startProgram } from '../servers/start-program';

export const NO_LIMITS = { RATE_LIMIT_PER_MINUTE: '1000000', DAILY_BUDGET_CNY: '1000000' };

/** Starts `cwd`'s production build on a loopback port, with `settings` as its only configuration. */
export async function startApp(settings = {}, cwd = '.') {
  const PORT = settings.PORT ?? String(await freePort());
  // The last variable keeps Next from loading a developer's .env, and with it a real key.
  const env = {
    PATH: process.env.PATH,
    PORT,
    TOOLS_CONFIG: '{}',
    MODELS_CONFIG: '{}',
    DATA_DIR: `test-results/data/${randomUUID()}`,
    ...settings,
    __NEXT_PROCESSED_ENV: 'true',
  };
  const args = ['node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1'];
  const app = await startProgram(process.execPath, args, { cwd, env }, /Ready/);
  return { ...app, port: PORT, url: `http://127.0.0.1:${PORT}` };
}
