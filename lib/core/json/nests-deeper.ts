export const MAX_JSON_DEPTH = 64;

/** Guards the recursive code that JSON from outside is about to meet. It allocates nothing. */
export function nestsDeeper(value: unknown, limit = MAX_JSON_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (limit === 0) return true;
  if (Array.isArray(value)) return value.some((item) => nestsDeeper(item, limit - 1));
  for (const key in value) {
    const child = (value as Record<string, unknown>)[key];
    if (typeof child === 'object' && nestsDeeper(child, limit - 1)) return true;
  }
  return false;
}
