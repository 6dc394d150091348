import 'server-only';
import { getConfig, modelKeys } from './config';

function blank(text: string, secrets: (string | undefined)[]): string {
  return secrets.reduce<string>(
    (safe, secret) => (secret ? safe.replaceAll(secret, '[redacted]') : safe),
    text,
  );
}

/** For text of unknown origin that is about to be logged. */
export function redact(text: string): string {
  const config = getConfig();
  const { OPEN_METEO_API_KEY, ACCESS_CODE, tools } = config;
  return blank(text, [...tools.secrets, ...modelKeys(config), OPEN_METEO_API_KEY, ACCESS_CODE]);
}

/**
 * For JSON from a tool source, which may echo the credentials that it was given. It was never
 * given the access code, and blanking a short one would garble results.
 */
export function redactReply<T>(reply: T): T {
  const { secrets } = getConfig().tools;
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return blank(value, secrets);
    if (typeof value === 'number' && secrets.includes(String(value))) return '[redacted]';
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(visit);
    return Object.fromEntries(Object.entries(value).map((entry) => entry.map(visit)));
  };
  return visit(reply) as T;
}
