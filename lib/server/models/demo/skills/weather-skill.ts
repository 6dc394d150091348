import type { Locale } from '@/lib/core/i18n/locale';
import { formatLocal } from '@/lib/tools/time/format-local';
import type { WeatherSummary } from '@/lib/tools/weather/summarize-weather';
import { weatherMessages } from '@/lib/tools/weather/weather-messages';
import type { Unit } from '@/lib/tools/weather/weather-report';
import { demoMessages } from '../language/demo-messages';
import { paragraphs, plain, table } from '../language/markdown';
import { placesOf, type Question, type Skill, thread } from './skill';

const TOPIC =
  /天气|气温|温度|湿度|预报|[下有降][雨雪]|带伞|穿什么|穿啥|多少(华氏|摄氏)?度|几度|[冷热](不[冷热]|吗|么)|[更最多][冷热暖]|暖和|\b(weather|forecast|temperatures?|rain(ing|y)?|snow(ing)?|sunny|umbrella|(to|i) wear|need a (jacket|coat)|humid(ity)?|windy|(how|it) (hot|cold|warm)|hotter|colder|warmer)\b/i;
/** The tool has no past, and nothing beyond a week. */
const OUT_OF_RANGE =
  /昨[天晚]|(?<!目)前天|[去明]年|上个?(周|星期)|[上下]个月|[\d一二三四五六七八九十] ?月|\b(yesterday|last (night|week|month|year)|next (month|year)|in (january|february|march|april|may|june|july|august|september|october|november|december))\b/i;

/** A day counted from today, or the whole week. */
type Span = number | 'week';

const SPANS: [RegExp, Span][] = [
  [/大后天/, 3],
  [/后天|day after tomorrow/i, 2],
  [/明[天日早晚]|tomorrow/i, 1],
  [/今[天日晚]|现在|today|tonight|\bnow\b/i, 0],
  [
    /未来|[几三五七\d]天|周|星期[^几]|预报|forecast|week|days|(mon|tues|wednes|thurs|fri|satur|sun)day/i,
    'week',
  ],
];
const UNITS: [RegExp, Unit][] = [
  [/华氏|fahrenheit|°F|℉|\bin f\b/i, 'f'],
  [/摄氏|celsius|°C|℃/i, 'c'],
];

/** The latest choice made in the question or in those that it follows. */
function chosen<T>(question: Question, options: [RegExp, T][]): T | undefined {
  return thread(question).flatMap(({ text }) =>
    options.filter(([words]) => words.test(text)),
  )[0]?.[1];
}

export const weatherSkill: Skill<{ location: string; unit: Unit }, WeatherSummary> = {
  tool: 'get_weather',
  matches: (text) => TOPIC.test(text),
  remembersPlace: true,

  plan(question) {
    if (OUT_OF_RANGE.test(question.text)) return [];
    const unit = chosen(question, UNITS) ?? 'c';
    return placesOf(question).map((location) => ({ location, unit }));
  },

  answer(question, outcomes, all) {
    const words = demoMessages[question.locale].weather;
    if (OUT_OF_RANGE.test(question.text)) return words.onlyThisWeek;
    if (outcomes.length === 0) return words.whichPlace;

    const results = outcomes.flatMap((outcome) => ('result' in outcome ? [outcome.result] : []));
    const failures = outcomes.flatMap((outcome) => {
      if (!('error' in outcome)) return [];
      const place = plain(outcome.input.location);
      const isUnknown = outcome.error.includes('No place called');
      return isUnknown ? words.notFound(place) : words.failed(place, plain(outcome.error));
    });
    const reports = results.map((result) => toReport(result, question.locale));
    const span = chosen(question, SPANS) ?? 0;
    // A table would repeat the chart and push it off the screen.
    const isCharted = all.some((outcome) => outcome.tool === 'create_chart' && 'result' in outcome);
    const [first, second] = reports;
    return paragraphs(
      second && (isCharted || span === 0) && contrast(reports, words),
      second && !isCharted && compare(reports, span, words),
      first && !second && describe(first, isCharted ? 0 : span, words),
      ...failures,
      results.some(({ source }) => source.startsWith('Sample')) && words.sample,
    );
  },
};

type Words = (typeof demoMessages)['en']['weather'];
type Report = ReturnType<typeof toReport>;

/** The tool's result, with every value ready to print in the language of the question. */
function toReport({ place, unit, now, days }: WeatherSummary, locale: Locale) {
  const figure = (value: number | null, suffix: string) => (value === null ? '–' : value + suffix);
  return {
    place: plain(place.split(', ')[0] ?? place),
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
    return paragraphs(words.week(place), table([words.date, ...words.dayColumns], rows));
  }
  const day = days[span];
  if (span > 0 && day) return words.day(place, day) + (day.isWet ? words.umbrella : '');
  return words.now(place, now) + (day ? words.today(day) : '') + (day?.isWet ? words.umbrella : '');
}

function compare(reports: Report[], span: Span, words: Words): string {
  if (span === 'week') {
    const rows = (reports[0]?.days ?? []).map(({ date }) => [
      date,
      ...reports.map(({ days }) => {
        const day = days.find((other) => other.date === date);
        return day ? `${day.sky} ${day.range}` : '–';
      }),
    ]);
    return table([words.date, ...reports.map(({ place }) => place)], rows);
  }
  if (span > 0) {
    const rows = reports.flatMap(({ place, days: { [span]: day } }) =>
      day ? [[place, day.date, day.sky, day.range, day.chance]] : [],
    );
    return table([words.place, words.date, ...words.dayColumns], rows);
  }

  const rows = reports.map(({ place, now, days: [today] }) => [
    place,
    now.sky,
    `**${now.temperature}**`,
    today?.range ?? '–',
  ]);
  return table([words.place, ...words.nowColumns], rows);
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
