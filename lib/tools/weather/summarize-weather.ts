import type { Locale } from '@/lib/core/i18n/locale';
import { conditionOf } from './condition-of';
import { placeParts } from './place-parts';
import type { PlaceName } from './places/place';
import { weatherMessages } from './weather-messages';
import type { WeatherReport } from './weather-report';

export type WeatherSummary = ReturnType<typeof summarizeWeather>;

/** What the model is told: words for codes, whole degrees, and one row for each day. */
export function summarizeWeather({ source, place, unit, now, days }: WeatherReport) {
  const locale: Locale = /\p{Script=Han}/u.test(place.name) ? 'zh' : 'en';
  const label = (named: PlaceName) => placeParts(named, locale).join(', ');
  const sky = (code: number | null) => weatherMessages[locale].conditions[conditionOf(code)];
  const whole = (value: number | null) => (value === null ? null : Math.round(value));

  return {
    source: source === 'sample' ? 'Sample data, not real weather. Tell the user.' : 'Open-Meteo',
    place: label(place),
    note: place.approximate ? 'The closest match to the location asked for.' : undefined,
    other_matches: place.namesakes?.length ? place.namesakes.map(label) : undefined,
    unit: unit === 'c' ? '°C' : '°F',
    now: {
      local_time: now.time,
      weather: sky(now.code),
      temperature: whole(now.temperature),
      feels_like: whole(now.feelsLike),
      humidity_percent: whole(now.humidity),
      wind_kmh: whole(now.windKmh),
    },
    day_columns: ['date', 'weather', 'low', 'high', 'precipitation_chance_percent'],
    days: days.map(
      (day) => [day.date, sky(day.code), whole(day.low), whole(day.high), day.rainChance] as const,
    ),
  };
}
