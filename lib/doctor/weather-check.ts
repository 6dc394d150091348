import { builtInTools } from '@/lib/tools/registry';
import type { Tool } from '@/lib/tools/tool';
import type { Check } from './check';

const TIMEOUT_MS = 20_000;

export async function findWeatherTool(): Promise<Tool> {
  const tool = builtInTools.find(({ spec }) => spec.name === 'get_weather');
  if (!tool) throw new Error('get_weather is not in lib/tools/registry.ts.');
  return tool;
}

const subject = 'Weather';

export const weatherCheck: Check = {
  subject,
  async *run({ WEATHER_SOURCE, INF_OPENAPI_API_KEY }) {
    if (WEATHER_SOURCE ? WEATHER_SOURCE === 'sample' : !INF_OPENAPI_API_KEY) {
      const detail = 'Sample readings are on. Set WEATHER_SOURCE=open-meteo for real ones.';
      yield { status: 'skip', subject, detail };
      return;
    }

    const checked = (await findWeatherTool()).check({ location: 'London', unit: 'c' });
    if (!checked.ok) throw new Error(checked.issues);
    await checked.run({
      signal: AbortSignal.timeout(TIMEOUT_MS),
      progress() {},
      locale: 'en',
      timeZone: 'UTC',
    });
    yield { status: 'ok', subject, detail: 'Open-Meteo answered for London.' };
  },
};
