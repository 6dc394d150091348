/** Models often write null or "" for an optional argument that they mean to leave out. */
export function omitBlanks(input: unknown): unknown {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return input;
  return Object.fromEntries(
    Object.entries(input).filter(([, value]) => value !== null && value !== ''),
  );
}
