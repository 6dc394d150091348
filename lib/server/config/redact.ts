import 'server-only';
import { getConfig, modelKeys } from './config';
import { isEverydayText } from './tools/is-credential';

const BLANK = '[redacted]';
const LABEL = '(?:key|token|secret|pass\\w{0,6}|pwd|auth\\w{0,9}|bearer|密码|密钥)';
const ENDS_IN_LABEL = new RegExp(`${LABEL}$`, 'i');

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A password such as `admin` or `1234` is also ordinary data, so it counts only where it is labelled. */
function blank(text: string, secret: string, key = ''): string {
  if (!text.includes(secret)) return text;
  if (!isEverydayText(secret)) return text.replaceAll(secret, BLANK);
  if (text === secret && ENDS_IN_LABEL.test(key)) return BLANK;
  const word = literal(secret);
  const labelled = `(?<=${LABEL}[\\\\"'\\s:=：]{1,8})${word}(?![\\w-])|(?<=:)${word}(?=@)`;
  return text.replace(new RegExp(labelled, 'gi'), BLANK);
}

/** For text of unknown origin that is about to be logged. */
export function redact(text: string): string {
  const config = getConfig();
  const { OPEN_METEO_API_KEY, ACCESS_CODE, OIDC_CLIENT_SECRET, tools } = config;
  const own = [OPEN_METEO_API_KEY, ACCESS_CODE, OIDC_CLIENT_SECRET, config.DATABASE_URL];
  return [...tools.secrets, ...modelKeys(config), ...own].reduce<string>(
    (safe, secret) => (secret ? safe.replaceAll(secret, BLANK) : safe),
    text,
  );
}

/**
 * For JSON from a tool source, which may echo the credentials that it was given. Given the `text`
 * that it was parsed from, a reply that holds none is not walked.
 */
export function redactReply<T>(reply: T, text?: string, all = getConfig().tools.secrets): T {
  const secrets = all.filter((secret) => text === undefined || mayHold(text, secret));
  const visit = (value: unknown, key?: string): unknown => {
    if (typeof value === 'string' || typeof value === 'number') {
      const given = String(value);
      const safe = secrets.reduce((rest, secret) => blank(rest, secret, key), given);
      return safe === given ? value : safe;
    }
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => visit(item, key));
    return Object.fromEntries(
      Object.entries(value).map(([name, field]) => [visit(name), visit(field, name)]),
    );
  };
  return secrets.length > 0 ? (visit(reply) as T) : reply;
}

/** JSON may write any character as an escape, though few writers do so for ASCII. */
function mayHold(json: string, secret: string): boolean {
  if (json.includes(secret)) return true;
  const codes = new Set(
    secret.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0')),
  );
  return json.includes('\\u') && new RegExp(`\\\\u(${[...codes].join('|')})`, 'i').test(json);
}
