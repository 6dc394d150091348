export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined when `text` is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Text as it is, and anything else as JSON. */
export const asText = (value: unknown, indent?: number) =>
  typeof value === 'string' ? value : JSON.stringify(value ?? null, null, indent);
