import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import {
  INSTRUCTIONS_FILE,
  MODELS,
  readConfigFile,
  TOOLS,
} from '@/lib/server/config/file/config-file';
import type { Finding } from './check';
import { takeVercelVariables } from './vercel-variables';

const THIS_MACHINE =
  /^(localhost|127(\.\d+){3}|\[::1\]|host\.docker\.internal|(10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2,3})$/;

const subject = 'Vercel';

function* findOutOfReach(): Iterable<Finding> {
  const { directory, json } = readConfigFile(TOOLS, process.env);
  const sources = (section: string) => Object.values(Object(Object(json)[section])).map(Object);
  const own = [TOOLS.file, MODELS.file, INSTRUCTIONS_FILE].filter((file) =>
    existsSync(resolve(directory, file)),
  );
  const named = [
    process.env.APP_LOGO,
    ...sources('openapi').map(({ spec }) => spec),
    ...sources('modules').map(({ path }) => path),
  ];
  for (const file of [...own, ...named.filter((path) => path && !/^https?:/i.test(path))]) {
    const path = relative('.', resolve(directory, file));
    if (path.startsWith('..') || !existsSync(path)) {
      const detail = `${file} is not in the project’s folder, so it won’t be deployed.`;
      yield { status: 'fail', subject, detail, fix: 'Put it there.' };
    } else if (spawnSync('git', ['ls-files', '--error-unmatch', '--', path]).status === 1) {
      const detail = `${file} is not in Git, so a deployment from Git would lack it.`;
      yield {
        status: 'warn',
        subject,
        detail,
        fix: 'Commit it, or deploy with npx vercel --prod.',
      };
    }
  }

  const providers = Object.values(
    Object(Object(readConfigFile(MODELS, process.env).json).providers),
  );
  const addresses = [
    ...['INF_BASE_URL', 'REDIS_URL', 'DATABASE_URL', 'OIDC_ISSUER'].map(
      (name) => process.env[name],
    ),
    ...[
      ...providers.map(Object),
      ...['openapi', 'mcpServers', 'databases'].flatMap(sources),
    ].flatMap(({ url, baseUrl, spec }) => [url, baseUrl, spec]),
  ];
  const hosts = addresses.flatMap((address) => URL.parse(address ?? '') ?? []);
  for (const host of new Set(
    hosts.filter(({ hostname }) => THIS_MACHINE.test(hostname)).map(({ host }) => host),
  )) {
    const detail = `${host} is on this machine or its network, which Vercel can’t reach.`;
    yield {
      status: 'fail',
      subject,
      detail,
      fix: 'Use a hosted service, or host the chat yourself.',
    };
  }
}

/** Must run before the configuration is first read. Returns whether the other checks can go on. */
export function* asOnVercel(): Generator<Finding, boolean> {
  if (!(yield* takeVercelVariables())) return false;
  yield* findOutOfReach();
  if (process.env.REDIS_URL?.trim()) return true;
  const detail =
    'There is no Redis. Tools that need approval or OAuth are left out, the budget and rate limits start again in each instance, and signing out ends only that browser’s cookie.';
  yield {
    status: 'warn',
    subject: 'Redis',
    detail,
    fix: 'Add Redis to the project, and set REDIS_URL.',
  };
  return true;
}
