const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** YAML reads 2026 as a number where a model may write "2026", and usd is as good as USD. */
const asText = (value: unknown) =>
  String(value ?? '')
    .trim()
    .toLowerCase();

/** An object needs only the keys that are expected. A list needs every item, in order. */
export function matches(expected: unknown, actual: unknown): boolean {
  if (!isObject(expected)) return !isObject(actual) && asText(expected) === asText(actual);
  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((item, index) => matches(item, actual[index]))
    );
  }
  if ('$oneOf' in expected) return [expected.$oneOf].flat().some((one) => matches(one, actual));
  if ('$contains' in expected) {
    return Array.isArray(actual)
      ? actual.some((item) => matches(expected.$contains, item))
      : !isObject(actual) && asText(actual).includes(asText(expected.$contains));
  }
  return (
    isObject(actual) &&
    Object.entries(expected).every(([key, value]) => matches(value, actual[key]))
  );
}
