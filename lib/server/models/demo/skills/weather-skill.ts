import type { Locale } from '@/lib/core/i18n/locale';
import { formatLocal } from '@/lib/tools/time/format-local';
import type { WeatherSummary } from '@/lib/tools/weather/summarize-weather';
import { demoMessages } from '../language/demo-messages';
import { readForm } from '../language/read-form';
import { readPlaces } from '../language/read-places';
import { describeWeather, isSample, nameOf, type Span } from './describe-weather';
import type { Question, Skill } from './skill';

const SPANS: Record<string, Span> = {
  now: 0,
  today: 0,
  tomorrow: 1,
  'this week': 'week',
  现在: 0,
  今天: 0,
  明天: 1,
  后天: 2,
  未来一周: 'week',
};
const WHEN = `(?<when>${Object.keys(SPANS).join('|')})`;
const EN_OPTIONS = `(?:(?: |^)(?:right )?${WHEN})?(?:,? ?in (?<unit>fahrenheit|celsius))?(?:,? ?(?:and |then |now )?(?<chart>chart it))?`;
const ZH_OPTIONS = '(?:,?用(?<unit>华氏|摄氏)度)?(?:,?[并再]?(?<chart>画图|画成图表))?';
const ZH_ASKING = '(?:查一?下|查询|对比|比较)?(?:一下)?';
const ZH_TOPIC = '的?(?:天气|气温|会不会下雨|会下雨吗|要带伞吗|多少度|穿什么)(?:怎么样|如何)?';
const FORMS = [
  `(?:(?:(?:what|how)(?:'s| is) |compare )?(?:the )?(?:weather|temperature)(?: like)?|will it rain|do i need an? (?:umbrella|coat)|what should i wear) (?:in|for) (?<places>.+?)${EN_OPTIONS}`,
  `(?<places>.+?) weather${EN_OPTIONS}`,
  `${ZH_ASKING}${WHEN}(?<places>.+?)${ZH_TOPIC}${ZH_OPTIONS}`,
  `${ZH_ASKING}(?<places>.+?) ?${WHEN}?${ZH_TOPIC}${ZH_OPTIONS}`,
];
const FOLLOW_UPS = [
  `(?:and|what about|how about)(?: (?<places>.+?))??${EN_OPTIONS}`,
  EN_OPTIONS,
  `那?(?<places>.+?)??${WHEN}?呢`,
  ZH_OPTIONS,
];

/** A follow-up keeps whatever it doesn't change, but for the chart. */
function readQuestion({ text, previous }: Question): ReturnType<typeof readForm> {
  const whole = readForm(text, FORMS);
  if (whole) return whole;
  const changes = Object.entries(readForm(text, FOLLOW_UPS) ?? {}).filter(([, value]) => value);
  const before = changes.length > 0 && previous && readQuestion(previous);
  return before ? { ...before, chart: undefined, ...Object.fromEntries(changes) } : undefined;
}

export const weatherSkill: Skill<unknown, WeatherSummary> = async (question) => {
  const { locale } = question;
  const { places: list, when = 'now', unit = '', chart } = readQuestion(question) ?? {};
  const places = list && (await readPlaces(list));
  const span = SPANS[when.toLowerCase()] ?? 0;
  // The chart is of the week, so it is no answer about one day of it.
  if (!places || (chart && span !== 0 && span !== 'week')) return;
  return {
    tool: 'get_weather',
    inputs: places.map((location) => ({ location, unit: /^[f华]/i.test(unit) ? 'f' : 'c' })),
    lastCall: chart
      ? (done) => ({
          name: 'create_chart',
          input: chartHighs(
            done.map(({ result }) => result),
            locale,
          ),
        })
      : undefined,
    answer: (done) =>
      describeWeather(
        done.map(({ result }) => result),
        span,
        Boolean(chart),
        locale,
      ),
  };
};

function chartHighs(reports: WeatherSummary[], locale: Locale) {
  const words = demoMessages[locale].chart;
  const points = reports
    .flatMap((report) =>
      report.days.map(([date, , , value]) => ({ date, value, series: nameOf(report) })),
    )
    .sort((a, b) => a.date.localeCompare(b.date))
    .flatMap(({ date, ...point }) =>
      point.value === null
        ? []
        : { label: formatLocal(date, locale, { month: 'short', day: 'numeric' }), ...point },
    );
  // The unit is in both downloads, so a sample stays labelled wherever it goes.
  const unit = (reports[0]?.unit ?? '') + (reports.some(isSample) ? words.sample : '');
  return { type: 'line', title: words.highs, unit, points };
}
