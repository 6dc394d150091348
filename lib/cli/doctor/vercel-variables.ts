import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { VARIABLE_NAMES } from '@/lib/server/config/config';
import { MODELS, readConfigFile, TOOLS } from '@/lib/server/config/file/config-file';
import type { Finding } from './check';

/** Where `vercel pull --environment=production` puts the project's variables. */
const PULLED = '.vercel/.env.production.local';
/** What it writes for a sensitive one, if it writes anything. */
const HIDDEN = '[SENSITIVE]';
/** None of these is sent to an address that another variable gives. */
const SELF_CONTAINED = ['ACCESS_CODE', 'REDIS_URL', 'DATABASE_URL'];
const subject = 'Vercel';

function namesSetIn(environment: Record<string, string | undefined>): string[] {
  const inFiles = [TOOLS, MODELS].flatMap((file) => [
    file.variable,
    ...Object.keys(readConfigFile(file, environment).variables),
  ]);
  return [...new Set([...VARIABLE_NAMES, ...inFiles])].filter(
    (name) => environment[name] && !name.startsWith('VERCEL'),
  );
}

/** Gives this process the deployment's variables, and returns whether it has them all. */
export function* takeVercelVariables(): Generator<Finding, boolean> {
  const { env } = process;
  const local = namesSetIn(env);
  env.VERCEL = '1';
  if (!existsSync(PULLED)) {
    const detail = `The project’s variables are not here, so these local ones stand in for them: ${local.join(', ') || 'none'}.`;
    const fix =
      'Add each with npx vercel env add NAME production, then run npx vercel pull --environment=production.';
    yield { status: 'warn', subject, detail, fix };
    return true;
  }
  const pulled = Object.fromEntries(
    Object.entries(parseEnv(readFileSync(PULLED, 'utf8'))).map(([name, value]) => [
      name,
      value || HIDDEN,
    ]),
  );
  const names = [...new Set([...local, ...namesSetIn({ ...env, ...pulled })])];
  const hidden = names.filter((name) => pulled[name] === HIDDEN);
  const differing = names.filter((name) => !hidden.includes(name) && pulled[name] !== env[name]);
  for (const name of differing) {
    if (name in pulled) env[name] = pulled[name];
    else {
      delete env[name];
      const fix = `npx vercel env add ${name} production`;
      yield { status: 'warn', subject, detail: `${name} is set here, but not on Vercel.`, fix };
    }
  }

  // A local value stands in for a hidden one only where all else agrees, or a key could go to another host.
  const apart = differing.filter((name) => !SELF_CONTAINED.includes(name));
  if (hidden.includes('ACCESS_CODE')) env.ACCESS_CODE ||= crypto.randomUUID();
  const unknown = hidden.filter(
    (name) => !env[name] || (apart.length > 0 && !SELF_CONTAINED.includes(name)),
  );
  if (unknown.length === 0) return true;
  const detail = `Vercel has ${unknown.join(', ')}, but doesn’t give out sensitive values, so no service was tried.`;
  const fix = `Give ${[...unknown, ...apart].join(', ')} the same values in .env.local as on Vercel.`;
  yield { status: 'warn', subject, detail, fix };
  return false;
}
