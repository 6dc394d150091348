import 'server-only';
import { hash } from 'node:crypto';

/**
 * Every request repeats the tools and most of the messages before it. Each is given a key made
 * from its content, so that the browser stores it once. `readRequest` puts them together again.
 */
export function splitRequest(body: unknown) {
  const pieces: Record<string, unknown> = {};
  const keep = (piece: unknown) => {
    const key = hash('sha256', JSON.stringify(piece), 'base64url').slice(0, 10);
    pieces[key] = piece;
    return key;
  };
  const fields = Object.entries(body as object).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map(keep) : value,
  ]);
  return { key: keep(Object.fromEntries(fields)), pieces };
}
