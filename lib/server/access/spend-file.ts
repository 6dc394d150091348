import 'server-only';
import { hash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { getConfig } from '@/lib/server/config/config';
import { logError } from '@/lib/server/runtime/log';

export interface SpendFile {
  /** What earlier processes spent on that day. */
  before: number;
  add(micros: number): void;
}

/** Carries a day's spend over a restart, where there is no Redis to. Each line is one change. */
export function openSpendFile(day: string): SpendFile {
  const { REDIS_URL, DATA_DIR, INF_BASE_URL, providers, directory } = getConfig();
  const none = { before: 0, add() {} };
  if (REDIS_URL || process.env.VERCEL) return none;

  const folder = resolve(/* turbopackIgnore: true */ directory, DATA_DIR);
  // Servers that share a folder and not their models keep separate accounts.
  const account = hash('sha256', [INF_BASE_URL, ...providers.map(({ baseUrl }) => baseUrl)].join());
  const path = join(/* turbopackIgnore: true */ folder, `spend-${day}-${account.slice(0, 8)}.log`);
  try {
    mkdirSync(folder, { recursive: true });
    for (const name of readdirSync(folder)) {
      if (/^spend-.*\.log$/.test(name) && name < `spend-${day}`)
        rmSync(join(/* turbopackIgnore: true */ folder, name), { force: true });
    }
    const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
    return {
      before: lines.reduce((sum, line) => sum + (Number(line) || 0), 0),
      add: (micros) => append(path, micros),
    };
  } catch (error) {
    logError('spend-not-kept', error);
    return none;
  }
}

function append(path: string, micros: number) {
  try {
    appendFileSync(path, `${micros}\n`);
  } catch (error) {
    logError('spend-not-kept', error);
  }
}
