export const MAX_JSON_DEPTH = 64;

/** Guards the recursive code that JSON from outside is about to meet. */
export function nestsDeeper(value: unknown, limit = MAX_JSON_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return limit === 0 || Object.values(value).some((child) => nestsDeeper(child, limit - 1));
}
