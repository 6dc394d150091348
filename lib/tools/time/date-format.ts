import { LRUCache } from 'lru-cache';

// Making a formatter costs more than checking the rest of a request.
const formats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 100,
  memoMethod: (timeZone) => new Intl.DateTimeFormat('en', { timeZone, dateStyle: 'full' }),
});

/** Throws if there is no such zone. */
export const dateFormat = (timeZone: string) => formats.memo(timeZone);
