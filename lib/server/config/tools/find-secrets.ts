import { unescape as decodeUrl } from 'node:querystring';
import { isObject, parseJson } from '@/lib/core/json/parse-json';
import { isCredential, isEverydayText } from './is-credential';

export type Setting = [name: string, value: string];

/**
 * The configured values that must never be shown, longest first, in each form that a service may
 * echo them in. Settings like `DEBUG=true` are left out: blanking those would garble results.
 */
export function findSecrets(settings: Setting[]): string[] {
  const forms = settings.flatMap(secretsIn).flatMap((secret) => {
    if (isEverydayText(secret)) return [secret];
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

/** A program's flags, by name. */
export function settingsInArguments(args: string[]): Setting[] {
  return args.flatMap((arg, index): Setting[] => {
    const [, name = args[index - 1] ?? '', value = arg] =
      arg.match(/^([\w-]+)(?:=|:(?!\/)\s*)(.+)/) ?? [];
    const isNamed = value !== arg || name.startsWith('-');
    // A bare argument is usually a package or a path, and only an address has a login in it.
    if (value.includes('://')) return [[name, value]];
    return isNamed && !value.startsWith('-') ? [[name, value]] : [];
  });
}

function secretsIn([name, value]: Setting): string[] {
  if (value.includes('://') && URL.canParse(value)) return secretsInUrl(new URL(value));
  const inner = settingsIn(value).flatMap(secretsIn);
  if (!isCredential(name, value) || (inner.length > 0 && !/^cookie$/i.test(name))) return inner;

  const [, scheme = '', token] = value.match(/^(\w+) (\S{4,})$/) ?? [];
  const password = /^basic$/i.test(scheme) && token ? passwordIn(token) : [];
  const cookies = /^cookie$/i.test(name)
    ? (value.match(/(?<=(^|; ?)[^=;]*(id|sess)[^=;]*=)[^;]{8,}/gi) ?? [])
    : [];
  // A program's output is logged a line at a time, and a private key has many.
  const lines = value.includes('\n') ? (value.match(/\S{16,}/g) ?? []) : [];
  return [token ?? value, ...password, ...cookies, ...lines, ...inner];
}

/** A value may hold settings of its own, as JSON, a connection string or a list of cookies. */
function settingsIn(value: string): Setting[] {
  const json = parseJson(value);
  if (isObject(json)) {
    return Object.entries(json).map(([name, one]) => [
      name,
      typeof one === 'string' ? one : JSON.stringify(one),
    ]);
  }
  const pairs = /[; ]/.test(value) ? value.matchAll(/(?:^|[; ])([\w.-]+)=([^;\s=][^;\s]*)/g) : [];
  return [...pairs].map(([, name = '', one = '']) => [name, one]);
}

function passwordIn(basic: string): string[] {
  const [user = '', ...password] = Buffer.from(basic, 'base64').toString().split(':');
  return secretsIn(['password', password.join(':') || user]);
}

function secretsInUrl({ username, password, pathname, searchParams }: URL): string[] {
  const login = Buffer.from(decodeUrl(`${username}:${password}`)).toString('base64');
  const tokensInPath = pathname
    .split('/')
    .filter((part) => part.length >= 20 && isCredential('url key', part));
  return [
    ...(username || password ? [login, ...passwordIn(login)] : []),
    ...tokensInPath,
    ...[...searchParams].flatMap(secretsIn),
  ];
}
