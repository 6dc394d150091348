import 'server-only';
import { type ChainableCommander, Redis } from 'ioredis';
import { log } from '@/lib/server/runtime/log';
import type { State } from './state';

const TIMEOUT_MS = 2000;

/** While Redis is down, every call fails at once: nothing is queued, and nothing is counted or taken twice. */
export async function connectRedisState(url: string): Promise<State> {
  let attempts = 0;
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
    retryStrategy: (attempt) => {
      attempts = attempt;
      return Math.min((attempt - 1) * 200, 2000);
    },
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
    attempts = 0;
  });
  await redis.connect().catch(() => {});

  let reconnection: Promise<unknown> | undefined;
  function reconnected() {
    reconnection ??= new Promise((resolve) => {
      const settle = () => {
        clearTimeout(timer);
        redis.off('ready', settle).off('reconnecting', onRetry);
        reconnection = undefined;
        resolve(undefined);
      };
      const onRetry = () => attempts > 1 && settle();
      const timer = setTimeout(settle, TIMEOUT_MS);
      redis.on('ready', settle).on('reconnecting', onRetry);
      if (redis.status === 'ready') redis.disconnect(true);
    });
    return reconnection;
  }

  /** An instance that was frozen wakes with a dead socket. That is no outage until a new one fails too. */
  async function repeatable<T>(command: () => Promise<T>): Promise<T> {
    try {
      return await command();
    } catch (error) {
      if (attempts > 1) throw error;
      await reconnected();
      return command();
    }
  }

  return {
    async add(key, amount, ttlMs) {
      const counter = redis.pipeline().set(key, 0, 'PX', ttlMs, 'NX').incrby(key, amount).pttl(key);
      const [, value, left] = (await results(counter)).map(Number);
      // It expired between the first two commands, and has been made again without an end.
      if (left === -1) await redis.pexpire(key, ttlMs);
      return { value: Number(value), expiresInMs: left === -1 ? ttlMs : Number(left) };
    },
    async set(key, value, ttlMs) {
      await repeatable(() => redis.set(key, value, 'PX', ttlMs));
    },
    async get(...keys) {
      return (await repeatable(() => redis.mget(keys))).map((value) => value ?? undefined);
    },
    async take(key) {
      await repeatable(() => redis.ping());
      const [value] = await results(redis.multi().get(key).del(key));
      return typeof value === 'string' ? value : undefined;
    },
    async claim(key, value, ttlMs) {
      // A first try may have got through unheard, so the value decides and not the answer.
      const claim = () => results(redis.multi().set(key, value, 'PX', ttlMs, 'NX').get(key));
      return (await repeatable(claim))[1] === value;
    },
    async epoch() {
      // Some hosts refuse INFO.
      const info = await repeatable(() =>
        redis
          .info('server')
          .catch((error) => (error.name === 'ReplyError' ? '' : Promise.reject(error))),
      );
      return info.match(/^run_id:(\w+)/m)?.[1] ?? '';
    },
    async append(key, item, ttlMs) {
      await repeatable(() => results(redis.pipeline().rpush(key, item).pexpire(key, ttlMs)));
    },
    itemsFrom: (key, index) => repeatable(() => redis.lrange(key, index, -1)),
  };
}

async function results(transaction: ChainableCommander): Promise<unknown[]> {
  return ((await transaction.exec()) ?? []).map(([error, result]) => {
    if (error) throw error;
    return result;
  });
}
