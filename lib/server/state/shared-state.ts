import { logError } from '@/lib/server/runtime/log';
import { openFileRecords } from './file-records';
import 'server-only';

import { resolve } from 'node:path';
import { getConfig } from '@/lib/server/config/config';
import { processWide } from '@/lib/server/runtime/process-wide';
import { createMemoryState } from './memory-state';
import type { Count, Records, State } from './state';

const localState = () => processWide('local-state', createMemoryState);

export function sharedState(): Promise<State> {
  return processWide('shared-state', async () => {
    const url = getConfig().REDIS_URL;
    return url ? (await import('./redis-state')).connectRedisState(url) : localState();
  });
}

/** For what must outlast a restart: in Redis, or else in `DATA_DIR`. */
export function lastingRecords(): Promise<Records> {
  const { REDIS_URL, DATA_DIR, directory } = getConfig();
  if (REDIS_URL || process.env.VERCEL) return sharedState();
  const folder = resolve(/* turbopackIgnore: true */ directory, DATA_DIR, 'records');
  return processWide('file-records', () =>
    openFileRecords(folder).catch((error) => {
      logError('records-not-kept', error);
      return localState();
    }),
  );
}

/** On Vercel the next request may reach another instance, which only Redis can tell of this one. */
export function stateReachesEveryInstance(): boolean {
  return Boolean(getConfig().REDIS_URL) || !process.env.VERCEL;
}

/** Counts in this process as well, so that a limit still holds per instance while Redis is down. */
export async function count(key: string, amount: number, ttlMs: number): Promise<Count> {
  const local = await localState().add(key, amount, ttlMs);
  if (!getConfig().REDIS_URL) return local;
  const shared = await (await sharedState()).add(key, amount, ttlMs).catch(() => local);
  return shared.value >= local.value ? shared : local;
}

export async function redisHealth(): Promise<'off' | 'up' | 'down'> {
  if (!getConfig().REDIS_URL) return 'off';
  return (await sharedState()).get('health').then(
    () => 'up',
    () => 'down',
  );
}
