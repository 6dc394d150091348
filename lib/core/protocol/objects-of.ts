import type { HeldData, StoredObject } from './held-data';

/** Apart from the schemas, so that the page's first load needs no zod. */
export function objectsOf({ stored }: Pick<HeldData, 'stored'>): StoredObject[] {
  return [...(stored?.tables ?? []), ...(stored?.documents ?? [])];
}
