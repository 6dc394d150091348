/** A tool's result in JSON's own types. It is the same object if it already was. */
export function toJsonValue(value: unknown): unknown {
  if (typeof value === 'bigint') {
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  if (typeof value !== 'object' || value === null || 'toJSON' in value) return value;
  if (value instanceof Map) return toJsonValue(Object.fromEntries(value));
  if (value instanceof Set) return toJsonValue([...value]);

  const fields = value as Record<string, unknown>;
  let copy: typeof fields | undefined;
  for (const key of Object.keys(fields)) {
    const field = toJsonValue(fields[key]);
    if (Object.is(field, fields[key])) continue;
    copy ??= Object.assign(Array.isArray(value) ? [] : {}, fields);
    copy[key] = field;
  }
  return copy ?? value;
}
