import type { Locale } from '@/lib/core/i18n/locale';
import { formatLocal } from '@/lib/tools/time/format-local';
import type { WeatherSummary } from '@/lib/tools/weather/summarize-weather';
import { weatherMessages } from '@/lib/tools/weather/weather-messages';
import { demoMessages } from '../language/demo-messages';
import { paragraphs, plain, table } from '../language/markdown';

/** A day counted from today, or the whole week. */
export type Span = number | 'week';

export const isSample = ({ source }: WeatherSummary) => source.startsWith('Sample');
export const nameOf = ({ place }: WeatherSummary) => place.split(', ')[0] ?? place;

/** Under a chart, a table would repeat it and push it off the screen. */
export function describeWeather(
  results: WeatherSummary[],
  span: Span,
  isCharted: boolean,
  locale: Locale,
): string {
  const words = demoMessages[locale].weather;
  const reports = results.map((result) => toReport(result, locale));
  const comparesNow = reports.length > 1 && (isCharted || span === 0);
  const rows = reports.map(({ place, now, days: [today] }) => [
    place,
    now.sky,
    `**${now.temperature}**`,
    today?.range ?? '–',
  ]);
  return paragraphs(
    ...(comparesNow
      ? [contrast(reports, words), !isCharted && table(words.nowColumns, rows)]
      : reports.map((report) => describe(report, isCharted ? 0 : span, words))),
    results.some(isSample) && words.sample,
  );
}

type Words = (typeof demoMessages)['en']['weather'];
type Report = ReturnType<typeof toReport>;

/** The tool's result, with every value ready to print in the language of the question. */
function toReport(summary: WeatherSummary, locale: Locale) {
  const { unit, now, days } = summary;
  const figure = (value: number | null, suffix: string) => (value === null ? '–' : value + suffix);
  return {
    place: plain(nameOf(summary)),
    degrees: now.temperature,
    now: {
      sky: translateSky(now.weather, locale),
      temperature: figure(now.temperature, unit),
      feelsLike: figure(now.feels_like, unit),
      humidity: figure(now.humidity_percent, '%'),
      wind: figure(now.wind_kmh, ' km/h'),
    },
    days: days.map(([date, sky, low, high, chance]) => ({
      date: formatLocal(date, locale, { weekday: 'short', month: 'short', day: 'numeric' }),
      sky: translateSky(sky, locale),
      range: demoMessages[locale].weather.range(figure(low, ''), figure(high, unit)),
      chance: figure(chance, '%'),
      isWet: (chance ?? 0) >= 50,
    })),
  };
}

function translateSky(sky: string, locale: Locale): string {
  const all = Object.values(weatherMessages).flatMap(({ conditions }) =>
    Object.entries(conditions),
  );
  const names: Record<string, string> = weatherMessages[locale].conditions;
  return names[all.find(([, name]) => name === sky)?.[0] ?? ''] ?? plain(sky);
}

function describe({ place, now, days }: Report, span: Span, words: Words): string {
  if (span === 'week') {
    const rows = days.map((day) => [day.date, day.sky, day.range, day.chance]);
    return paragraphs(words.week(place), table(words.dayColumns, rows));
  }
  const day = days[span];
  if (span > 0 && day) return words.day(place, day) + (day.isWet ? words.umbrella : '');
  return words.now(place, now) + (day ? words.today(day) : '') + (day?.isWet ? words.umbrella : '');
}

function contrast(reports: Report[], words: Words): string | undefined {
  const ranked = reports
    .filter(({ degrees }) => degrees !== null)
    .sort((a, b) => Number(b.degrees) - Number(a.degrees));
  const [warmest, coldest] = [ranked[0], ranked.at(-1)];
  const gap = Number(warmest?.degrees) - Number(coldest?.degrees);
  return warmest && coldest && gap > 0
    ? words.contrast(warmest.place, coldest.place, gap)
    : undefined;
}
