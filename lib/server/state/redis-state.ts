import 'server-only';
import { type ChainableCommander, Redis } from 'ioredis';
import { log } from '@/lib/server/runtime/log';
import type { State } from './state';

const TIMEOUT_MS = 2000;

/** While Redis is down, every call fails at once: nothing is queued, and nothing is sent twice. */
export async function connectRedisState(url: string): Promise<State> {
  const redis = new Redis(url, {
    keyPrefix: 'infly-chat:',
    protocol: 2,
    lazyConnect: true,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    connectTimeout: 2 * TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    retryStrategy: (attempt) => Math.min(attempt * 200, 2000),
  });

  let down = false;
  redis.on('error', (error: NodeJS.ErrnoException) => {
    const effect = 'Limits count per instance, approvals are refused and turns cannot be resumed.';
    if (!down) log('redis-down', { cause: error.code ?? error.message, effect });
    down = true;
  });
  redis.on('ready', () => {
    if (down) log('redis-up');
    down = false;
  });
  await redis.connect().catch(() => {});

  return {
    async add(key, amount, ttlMs) {
      const create = redis.multi().set(key, 0, 'PX', ttlMs, 'NX');
      const [, value, expiresInMs] = await results(create.incrby(key, amount).pttl(key));
      return { value: Number(value), expiresInMs: Number(expiresInMs) };
    },
    async set(key, value, ttlMs) {
      await redis.set(key, value, 'PX', ttlMs);
    },
    async has(key) {
      return (await redis.exists(key)) === 1;
    },
    async take(key) {
      const [value] = await results(redis.multi().get(key).del(key));
      return typeof value === 'string' ? value : undefined;
    },
    async append(key, item, ttlMs) {
      await results(redis.multi().rpush(key, item).pexpire(key, ttlMs));
    },
    itemsFrom: (key, index) => redis.lrange(key, index, -1),
  };
}

async function results(transaction: ChainableCommander): Promise<unknown[]> {
  return ((await transaction.exec()) ?? []).map(([error, result]) => {
    if (error) throw error;
    return result;
  });
}
