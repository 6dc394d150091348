import 'server-only';
import { LRUCache } from 'lru-cache';
import type { State } from './state';

export function createMemoryState(): State {
  const counters = new LRUCache<string, number>({ max: 100_000, noUpdateTTL: true });
  return {
    async add(key, amount, ttl) {
      const value = (counters.get(key) ?? 0) + amount;
      counters.set(key, value, { ttl });
      return value;
    },
  };
}
