import { chooseServices } from '@/lib/server/config/choose-services';
import type { Config } from '@/lib/server/config/config';
import { ownTools } from '@/lib/server/tools/registry';
import type { Tool, ToolContext } from '@/lib/tools/tool';
import { type Check, failure } from './check';

const TIMEOUT_MS = 20_000;

export function findWeatherTool(): Tool {
  const tool = ownTools.find(({ spec }) => spec.name === 'get_weather');
  if (!tool) throw new Error('get_weather is not in lib/tools/registry.ts.');
  return tool;
}

const SETTINGS = [
  ['OPEN_METEO_GEOCODING_URL', ' (it ends in /v1/search)'],
  ['OPEN_METEO_FORECAST_URL', ' (it ends in /v1/forecast)'],
  ['OPEN_METEO_API_KEY', ''],
] as const;

/** The tool's own advice is for a visitor, who can only respell the place or try again. */
function fixFor(config: Config): string {
  const suspects = SETTINGS.flatMap(([name, hint]) => (config[name] ? name + hint : []));
  return `Check ${[...suspects, 'that this machine can reach Open-Meteo'].join(', and ')}. If it is busy, try again in a minute.`;
}

const subject = 'Weather';

export const weatherCheck: Check = {
  subject,
  async *run(config) {
    const services = chooseServices(config);
    if (services.weather === 'sample') {
      const detail = 'Sample readings are on. Set WEATHER_SOURCE=open-meteo for real ones.';
      yield { status: 'skip', subject, detail };
      return;
    }

    const checked = findWeatherTool().check({ location: 'London', unit: 'c' });
    if (!checked.ok) throw new Error(checked.issues);
    try {
      // The weather needs nothing of a conversation.
      await checked.run({
        signal: AbortSignal.timeout(TIMEOUT_MS),
        progress() {},
        locale: 'en',
        timeZone: 'UTC',
        services,
      } satisfies Partial<ToolContext> as unknown as ToolContext);
      yield { status: 'ok', subject, detail: 'Open-Meteo answered for London.' };
    } catch (error) {
      yield { ...failure(subject, error), fix: fixFor(config) };
    }
  },
};
