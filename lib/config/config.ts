import 'server-only';
import { z } from 'zod';

const flag = (fallback: boolean) =>
  z.stringbool({ error: 'must be true or false' }).default(fallback);
const count = (fallback: number, least: number) => {
  const error = `must be a whole number, ${least} or more`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).default(fallback);
};
const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });

const variables = z.object({
  INF_OPENAPI_API_KEY: z
    .string()
    .regex(/^[\x21-\x7e]+$/, 'must be plain ASCII with no spaces')
    .optional(),
  INF_BASE_URL: httpUrl.default('https://api.infly.cn/v1'),
  INF_MODEL: z.string().default('inf-chat-int-v1'),
  INF_STREAM: flag(true),
  ACCESS_CODE: z.string().optional(),
  PUBLIC_ACCESS: flag(false),
  TRUST_PROXY: count(process.env.VERCEL ? 1 : 0, 0),
  WEATHER_SOURCE: z
    .enum(['sample', 'open-meteo'], { error: 'must be sample or open-meteo' })
    .optional(),
  OPEN_METEO_GEOCODING_URL: httpUrl.optional(),
  OPEN_METEO_FORECAST_URL: httpUrl.optional(),
  OPEN_METEO_API_KEY: z.string().optional(),
});

export type Config = z.infer<typeof variables>;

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
  if (parsed.success) return parsed.data;
  throw new ConfigError(
    parsed.error.issues.map((issue) => `${issue.path.join('.')} ${issue.message}`),
  );
}

let config: Config | undefined;

export function getConfig(): Config {
  config ??= parseConfig(process.env);
  return config;
}
