import 'server-only';
import { LRUCache } from 'lru-cache';
import { processWide } from '@/lib/server/runtime/process-wide';

/** A conversation's last request: as it was estimated, as its model counted it, and its untrimmed history. */
interface Measured {
  estimated: number;
  counted: number;
  history: number;
}

/** No tokenizer packs text tighter. A lower count has left something out, such as cached tokens. */
const LEAST_RATIO = 0.3;
const MARGIN = 0.9;

const measured = processWide('token-counts', () => new LRUCache<string, Measured>({ max: 20_000 }));

export function recordCount(key: string, count: Measured) {
  if (count.counted >= count.estimated * LEAST_RATIO) measured.set(key, count);
}

/**
 * How many more estimated tokens than `limit` a request can take, or if negative, fewer. Only text
 * that the model has counted earns room: what has come since may be denser.
 */
export function extraRoom(key: string, limit: number, history: number): number {
  const last = measured.get(key);
  if (!last) return 0;
  const { estimated, counted } = last;
  if (counted > estimated) return (limit * estimated * 0.97) / counted - limit;
  const stillThere = Math.max(0, estimated - Math.abs(history - last.history));
  return MARGIN * stillThere * (1 - counted / estimated);
}
