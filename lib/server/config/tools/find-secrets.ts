import { unescape as decodeUrl } from 'node:querystring';
import type { SourceConfig } from './source-schemas';

type Setting = [name: string, value: string];

const SECRET_NAME = /key|token|secret|pass|pwd|auth|cookie|credential|signature|session/i;
const PLAIN_VALUE =
  /^(true|false|none|(application|text)\/[\w.+-]+|[a-z]+\/[a-z_]+|(\.{0,2}|~|[a-z]:)[/\\][^+=]*)$/i;

/**
 * The configured values that must never be shown, longest first, in each form that a service may
 * echo them in. Settings like `DEBUG=true` are left out: blanking those would garble results.
 */
export function findSecrets(sources: SourceConfig[], variables: Record<string, string>): string[] {
  const settings = [...Object.entries(variables), ...sources.flatMap(settingsOf)];
  const forms = settings.flatMap(secretsIn).flatMap((secret) => {
    const quoted = JSON.stringify(secret).slice(1, -1);
    return [
      secret,
      quoted,
      quoted.replaceAll('/', '\\/'),
      encodeURIComponent(secret.toWellFormed()),
      new URLSearchParams({ '': secret }).toString().slice(1),
      Buffer.from(secret).toString('base64').replace(/=+$/, ''),
    ];
  });
  return [...new Set(forms)].sort((a, b) => b.length - a.length);
}

function settingsOf(source: SourceConfig): Setting[] {
  if (source.kind === 'mcp-stdio') {
    const flags = source.args.flatMap((arg, index): Setting[] => {
      const [, name = source.args[index - 1] ?? '', value = arg] =
        arg.match(/^([\w-]+)(?:=|:(?!\/)\s*)(.+)/) ?? [];
      return SECRET_NAME.test(name) || value.includes('://') ? [[name, value]] : [];
    });
    return [...Object.entries(source.env), ...flags];
  }
  const urls = source.kind === 'openapi' ? [source.spec, source.baseUrl] : [source.url];
  return [
    ...Object.entries(source.headers),
    ...Object.entries(source.kind === 'openapi' ? source.query : {}),
    ...urls.flatMap((url): Setting[] => (url?.includes('://') ? [['', url]] : [])),
  ];
}

function secretsIn([name, value]: Setting): string[] {
  if (value.includes('://') && URL.canParse(value)) return secretsInUrl(new URL(value));
  const isSecret = SECRET_NAME.test(name)
    ? value.length >= 4 && !/^(true|false|none)$/i.test(value)
    : value.length >= 12 && !PLAIN_VALUE.test(value);
  if (!isSecret) return [];

  const [, scheme = '', token] = value.match(/^(\w+) (\S{4,})$/) ?? [];
  const password = /^basic$/i.test(scheme) && token ? passwordIn(token) : [];
  const cookies = /^cookie$/i.test(name) ? (value.match(/(?<==)[^;]{8,}/g) ?? []) : [];
  // A program's output is logged a line at a time, and a private key has many.
  const lines = value.includes('\n') ? (value.match(/\S{16,}/g) ?? []) : [];
  return [token ?? value, ...password, ...cookies, ...lines];
}

function passwordIn(basic: string): string[] {
  const [user = '', ...password] = Buffer.from(basic, 'base64').toString().split(':');
  return secretsIn(['password', password.join(':') || user]);
}

function secretsInUrl({ username, password, pathname, searchParams }: URL): string[] {
  const login = Buffer.from(decodeUrl(`${username}:${password}`)).toString('base64');
  const tokensInPath = pathname.split('/').filter((part) => /^(?=.*\d)[\w=-]{20,}$/.test(part));
  return [
    ...(username || password ? [login, ...passwordIn(login)] : []),
    ...tokensInPath,
    ...[...searchParams].flatMap(secretsIn),
  ];
}
