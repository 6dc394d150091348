import 'server-only';
import { z } from 'zod';
import { defineTool } from '../define-tool';
import { omitBlanks } from '../omit-blanks';
import { createOpenMeteo } from './open-meteo';
import { locateOffline } from './places/locate-offline';
import { resolvePlace } from './places/resolve-place';
import { sampleWeather } from './sample-weather';
import { summarizeWeather } from './summarize-weather';
import { weatherError } from './weather-error';
import type { WeatherReport } from './weather-report';

const input = z.object({
  location: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .meta({
      description: 'City or address, as the user wrote it',
      label: { en: 'Location', zh: '地点' },
    }),
  unit: z.enum(['c', 'f']).meta({
    description: 'c, unless the user asks for Fahrenheit',
    label: { en: 'Unit', zh: '单位' },
    optionLabels: { c: { en: 'Celsius', zh: '摄氏度' }, f: { en: 'Fahrenheit', zh: '华氏度' } },
  }),
  english_name: z
    .string()
    .max(200)
    .optional()
    .meta({
      description: 'Only for a place outside China written in Chinese, e.g. "Lyon, France"',
      label: { en: 'English name', zh: '英文名' },
    }),
});

let openMeteo: ReturnType<typeof createOpenMeteo> | undefined;

export const getWeather = defineTool({
  name: 'get_weather',
  title: { en: 'Get weather', zh: '查询天气' },
  description: 'Current weather and a 7-day forecast for one place.',
  readOnly: true,
  input: z.preprocess(omitBlanks, input),
  forModel: summarizeWeather,
  async run(
    { location, unit, english_name },
    { signal, timeZone, services: { weather } },
  ): Promise<WeatherReport> {
    if (weather === 'sample') {
      const place = (await locateOffline(location)) ?? { name: location, timeZone };
      return { source: 'sample', place, unit, ...sampleWeather(place, unit, new Date()) };
    }

    openMeteo ??= createOpenMeteo(weather);
    const { search, forecast } = openMeteo;
    const place = await resolvePlace({ location, englishName: english_name }, (query) =>
      search(query, signal),
    );
    if (!place) throw weatherError('place-not-found', { values: { location } });
    return { source: 'open-meteo', place, unit, ...(await forecast(place, unit, signal)) };
  },
});
