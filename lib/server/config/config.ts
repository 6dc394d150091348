import 'server-only';
import { z } from 'zod';
import { INFLY_BASE_URL, INFLY_MODEL } from '@/lib/core/protocol/infly';
import { brandVariables } from './brand-variables';
import { readToolsConfig, type ToolsConfig } from './tools/tools-config';

const flag = (fallback: boolean) =>
  z.stringbool({ error: 'must be true or false' }).default(fallback);
const count = (fallback: number, least: number) => {
  const error = `must be a whole number, ${least} or more`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).default(fallback);
};
const MONEY = 'must be a number of yuan, 0 or more';
const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });

const variables = z.object({
  INF_OPENAPI_API_KEY: z
    .string()
    .regex(/^[\x21-\x7e]+$/, 'must be plain ASCII with no spaces')
    .optional(),
  INF_BASE_URL: httpUrl.default(INFLY_BASE_URL),
  INF_MODEL: z.string().default(INFLY_MODEL),
  INF_STREAM: flag(true),
  ACCESS_CODE: z.string().optional(),
  PUBLIC_ACCESS: flag(false),
  RATE_LIMIT_PER_MINUTE: count(20, 1),
  DAILY_BUDGET_CNY: z.coerce.number({ error: MONEY }).min(0, { error: MONEY }).default(50),
  REDIS_URL: z
    .url({ protocol: /^rediss?$/, error: 'must be a redis:// or rediss:// URL' })
    .optional(),
  RESUME_GRACE_SECONDS: count(30, 1),
  INSPECTOR: z.stringbool({ error: 'must be true or false' }).optional(),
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

export type Config = z.infer<typeof variables> & { tools: ToolsConfig };

/** Every fault at once, by variable name and never with its value. */
export class ConfigError extends Error {
  constructor(readonly faults: string[]) {
    super(`Bad configuration:\n${faults.map((fault) => `- ${fault}`).join('\n')}`);
  }
}

export function parseConfig(environment: Record<string, string | undefined>): Config {
  // Dashboards and .env files leave blank values and stray spaces behind.
  const given = Object.keys(variables.shape).map((name) => [
    name,
    environment[name]?.trim() || undefined,
  ]);
  const parsed = variables.safeParse(Object.fromEntries(given));
  const faults =
    parsed.error?.issues.map(({ path, message }) => `${String(path[0])} ${message}`) ?? [];
  if (isUnlimited(Object.fromEntries(given), environment)) {
    faults.push(
      'REDIS_URL is needed for PUBLIC_ACCESS with a key on Vercel, where limits would otherwise count per instance',
    );
  }
  const { tools, faults: toolFaults } = readToolsConfig(environment);
  faults.push(...toolFaults);
  if (parsed.success && faults.length === 0) return { ...parsed.data, tools };
  throw new ConfigError(faults);
}

function isUnlimited(given: Record<string, unknown>, { VERCEL }: Record<string, unknown>) {
  const isPublic = variables.shape.PUBLIC_ACCESS.safeParse(given.PUBLIC_ACCESS).data;
  return VERCEL && isPublic && given.INF_OPENAPI_API_KEY && !given.REDIS_URL;
}

let config: Config | undefined;

export function getConfig(): Config {
  config ??= parseConfig(process.env);
  return config;
}

/** Whether a visitor could spend money or reach real tools, and so has to be let in first. */
export function reachesOutside({ INF_OPENAPI_API_KEY, tools }: Config): boolean {
  return Boolean(INF_OPENAPI_API_KEY) || tools.sources.length > 0;
}
