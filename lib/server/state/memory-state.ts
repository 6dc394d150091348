import 'server-only';
import { LRUCache } from 'lru-cache';
import type { State } from './state';

const MAX_KEYS = 100_000;
const MAX_LIST_CHARACTERS = 64_000_000;

interface List {
  items: string[];
  characters: number;
}

export function createMemoryState(): State {
  const counters = new LRUCache<string, number>({ max: MAX_KEYS, noUpdateTTL: true });
  const values = new LRUCache<string, string>({ max: MAX_KEYS, ttlAutopurge: true });
  const lists = new LRUCache<string, List>({
    max: MAX_KEYS,
    maxSize: MAX_LIST_CHARACTERS,
    sizeCalculation: ({ characters }) => characters + 1,
    ttlAutopurge: true,
  });

  return {
    async add(key, amount, ttl) {
      const value = (counters.get(key) ?? 0) + amount;
      counters.set(key, value, { ttl });
      return { value, expiresInMs: counters.getRemainingTTL(key) };
    },
    async set(key, value, ttl) {
      values.set(key, value, { ttl });
    },
    async get(...keys) {
      return keys.map((key) => values.get(key));
    },
    async take(key) {
      const value = values.get(key);
      values.delete(key);
      return value;
    },
    async claim(key, value, ttl) {
      return !values.has(key) && Boolean(values.set(key, value, { ttl }));
    },
    epoch: async () => '',
    async append(key, item, ttl) {
      const { items, characters } = lists.get(key) ?? { items: [], characters: 0 };
      items.push(item);
      lists.set(key, { items, characters: characters + item.length }, { ttl });
    },
    async itemsFrom(key, index) {
      return lists.get(key)?.items.slice(index) ?? [];
    },
  };
}
