import 'server-only';
import { redact } from '@/lib/server/config/redact';

/** One JSON line. Fields never hold message text. */
export function log(event: string, fields: Record<string, unknown> = {}) {
  console.log(JSON.stringify({ time: new Date().toISOString(), event, ...fields }));
}

export function logError(event: string, error: unknown, fields: Record<string, unknown> = {}) {
  const cause = error instanceof Error ? (error.stack ?? error.message) : String(error);
  log(event, { ...fields, cause: redact(cause) });
}
