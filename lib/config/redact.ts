import 'server-only';
import { getConfig } from './config';

/** For text of unknown origin that is about to be logged. */
export function redact(text: string): string {
  const { INF_OPENAPI_API_KEY, OPEN_METEO_API_KEY, ACCESS_CODE } = getConfig();
  return [INF_OPENAPI_API_KEY, OPEN_METEO_API_KEY, ACCESS_CODE].reduce<string>(
    (safe, secret) => (secret ? safe.replaceAll(secret, '[redacted]') : safe),
    text,
  );
}
