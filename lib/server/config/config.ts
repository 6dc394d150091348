import { readInstructions } from './read-instructions';
import 'server-only';
import { z } from 'zod';
import { INFLY_BASE_URL, INFLY_MODEL } from '@/lib/core/protocol/infly';
import { brandVariables } from './brand-variables';
import { apiKey, httpUrl } from './file/fields';
import { type ProviderConfig, readModelsConfig } from './models-config';
import { findMissingForSignIn, signInVariables } from './people/sign-in-variables';
import { type Logo, readLogo } from './read-logo';
import { readToolsConfig, type ToolsConfig } from './tools/tools-config';

const flag = (fallback: boolean) =>
  z.stringbool({ error: 'must be true or false' }).default(fallback);
const count = (fallback: number, least: number) => {
  const error = `must be a whole number, ${least} or more`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).default(fallback);
};
const MONEY = 'must be a number of yuan, 0 or more';

const variables = z.object({
  INF_OPENAPI_API_KEY: apiKey.optional(),
  INF_BASE_URL: httpUrl.default(INFLY_BASE_URL),
  INF_MODEL: z.string().default(INFLY_MODEL),
  INF_STREAM: flag(true),
  ACCESS_CODE: z.string().optional(),
  PUBLIC_ACCESS: flag(false),
  ...signInVariables,
  HISTORY_QUOTA_MB: count(1024, 1),
  RATE_LIMIT_PER_MINUTE: count(20, 1),
  DAILY_BUDGET_CNY: z.coerce.number({ error: MONEY }).min(0, { error: MONEY }).default(50),
  REDIS_URL: z
    .url({ protocol: /^rediss?$/, error: 'must be a redis:// or rediss:// URL' })
    .optional(),
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: 'must be a postgres:// URL' })
    .optional(),
  DATA_DIR: z.string().default('.infly-chat'),
  RESUME_GRACE_SECONDS: count(30, 1),
  INSPECTOR: z.stringbool({ error: 'must be true or false' }).optional(),
  SAMPLE_COMPANY: z.stringbool({ error: 'must be true or false' }).optional(),
  ...brandVariables,
  TRUST_PROXY: count(process.env.VERCEL ? 1 : 0, 0),
  WEATHER_SOURCE: z
    .enum(['sample', 'open-meteo'], { error: 'must be sample or open-meteo' })
    .optional(),
  OPEN_METEO_GEOCODING_URL: httpUrl.optional(),
  OPEN_METEO_FORECAST_URL: httpUrl.optional(),
  OPEN_METEO_API_KEY: z.string().optional(),
  FRANKFURTER_URL: httpUrl.optional(),
});

export const VARIABLE_NAMES = Object.keys(variables.shape);

export type Config = z.infer<typeof variables> & {
  tools: ToolsConfig;
  providers: ProviderConfig[];
  logo?: Logo;
  instructions?: string;
  /** Where relative paths start. */
  directory: string;
};

/** Every fault at once, by variable name and never with its value. */
export class ConfigError extends Error {
  constructor(readonly faults: string[]) {
    super(`Bad configuration:\n${faults.map((fault) => `- ${fault}`).join('\n')}`);
  }
}

export function parseConfig(environment: Record<string, string | undefined>): Config {
  // Dashboards and .env files leave blank values and stray spaces behind.
  const given = VARIABLE_NAMES.map((name) => [name, environment[name]?.trim() || undefined]);
  const parsed = variables.safeParse(Object.fromEntries(given));
  const faults =
    parsed.error?.issues.map(({ path, message }) => `${String(path[0])} ${message}`) ?? [];
  faults.push(...findMissingForSignIn(Object.fromEntries(given)));
  const { providers, directory, faults: modelFaults } = readModelsConfig(environment);
  if (isUnlimited(Object.fromEntries(given), providers, environment)) {
    faults.push(
      'REDIS_URL is needed for PUBLIC_ACCESS with a key on Vercel, where limits would otherwise count per instance',
    );
  }
  const { tools, faults: toolFaults } = readToolsConfig(environment);
  const { logo, faults: logoFaults } = readLogo(directory, environment.APP_LOGO?.trim());
  const { instructions, faults: instructionFaults } = readInstructions(directory);
  faults.push(...modelFaults, ...toolFaults, ...logoFaults, ...instructionFaults);
  const config = parsed.data && { ...parsed.data, tools, providers, directory, logo, instructions };
  if (config && modelFaults.length === 0 && namesNoModel(config)) {
    faults.push('INF_MODEL must be one of the configured models, written as <provider>/<id>');
  }
  if (!config || faults.length > 0) throw new ConfigError([...new Set(faults)]);
  // Sign-in is the only way in, whatever was set before it.
  return config.OIDC_ISSUER ? { ...config, ACCESS_CODE: undefined, PUBLIC_ACCESS: false } : config;
}

function isUnlimited(
  given: Record<string, unknown>,
  providers: ProviderConfig[],
  { VERCEL }: Record<string, unknown>,
) {
  const isPublic = variables.shape.PUBLIC_ACCESS.safeParse(given.PUBLIC_ACCESS).data;
  const hasKey =
    given.INF_OPENAPI_API_KEY || providers.some(({ apiKey, type }) => apiKey || type === 'gateway');
  return VERCEL && isPublic && hasKey && !given.REDIS_URL && !given.OIDC_ISSUER;
}

function namesNoModel(config: Config): boolean {
  const { providers, INF_MODEL } = config;
  if (providers.length === 0 || INF_MODEL === INFLY_MODEL || usesInflyVariables(config))
    return false;
  return !defaultIsConfigured(config);
}

function defaultIsConfigured({ providers, INF_MODEL }: Config): boolean {
  return providers.some(({ name, models }) =>
    models.some(({ id }) => `${name}/${id}` === INF_MODEL),
  );
}

let config: Config | undefined;

export function getConfig(): Config {
  config ??= parseConfig(process.env);
  return config;
}

/** With a key, or with another address and its model: a local server needs no key. */
export function usesInflyVariables(config: Config): boolean {
  const isElsewhere = config.INF_BASE_URL !== INFLY_BASE_URL && config.INF_MODEL !== INFLY_MODEL;
  return Boolean(config.INF_OPENAPI_API_KEY) || (isElsewhere && !defaultIsConfigured(config));
}

/** Otherwise the scripted demo model answers. */
export function hasRealModel(config: Config): boolean {
  return usesInflyVariables(config) || config.providers.length > 0;
}

/** Only the scripted model gets it unasked, and it never stands beside the owner's own data. */
export function hasSampleCompany(config: Config): boolean {
  return config.tools.sources.length === 0 && (config.SAMPLE_COMPANY ?? !hasRealModel(config));
}

/** Whether a visitor could spend money or reach real tools, and so has to be let in first. */
function reachesOutside(config: Config): boolean {
  return hasRealModel(config) || config.tools.sources.length > 0;
}

/** Whether it serves nobody, because its owner has not said whom to serve. */
export function awaitsAccessRule(config: Config): boolean {
  const { OIDC_ISSUER, ACCESS_CODE, PUBLIC_ACCESS } = config;
  return reachesOutside(config) && !OIDC_ISSUER && !ACCESS_CODE && !PUBLIC_ACCESS;
}

export function modelKeys({ INF_OPENAPI_API_KEY, providers }: Config): string[] {
  return [INF_OPENAPI_API_KEY, ...providers.map((provider) => provider.apiKey)].filter(
    (key) => key !== undefined,
  );
}
