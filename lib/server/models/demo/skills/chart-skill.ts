import type { Chart } from '@/lib/tools/chart/chart';
import { formatLocal } from '@/lib/tools/time/format-local';
import type { WeatherSummary } from '@/lib/tools/weather/summarize-weather';
import { demoMessages } from '../language/demo-messages';
import { plain } from '../language/markdown';
import { NUMBER, readNumber } from '../language/numbers';
import { answerEach, type Outcome, type Question, type Skill } from './skill';
import { weatherSkill } from './weather-skill';

type Input = Omit<Chart, 'unit' | 'points'> & {
  unit?: string;
  points: { label: string; value: number; series?: string }[];
};

const TOPIC =
  /图表|(柱状|柱形|条形|折线|曲线|趋势|饼状?)图|[画绘做].{0,3}图|画出来|\b(chart|plot|graph)\b/i;
const TYPES: [RegExp, Chart['type']][] = [
  [/饼|\bpie\b/i, 'pie'],
  [/折线|曲线|趋势|\b(line|trend)\b/i, 'line'],
  [/柱|条形|\bbars?\b/i, 'bar'],
];
const ASKING =
  /请|帮我|^把|(用|[画绘做][成制出]?)?一?[个张]?((柱状|柱形|条形|折线|曲线|趋势|饼状?)图|图表)(展示|显示)?|[画绘做][成个一张]{0,3}图|^画出?|\b(please|draw|make|show|create)( me)?\b|\b((as|in) )?(an? )?((bar|line|pie) )?(chart|plot|graph)( of| for)?\b/gi;
const UNIT = /\((.+?)\)/;
const VALUE = String.raw`[$¥]?([-−负])?(${NUMBER})\s*(%|元|块)?`;
const PAIR = new RegExp(String.raw`^(.*?[^\d\s.,:=−$¥几周第-]|.+?(?=[\s:=]))[\s:=]*${VALUE}$`);
/** In 房租3000 吃饭2000, a space that has a value before it and none after it. */
const GAP = new RegExp(`(?<=${NUMBER}[%元块]?) +(?![$¥−-]?${NUMBER}[%元块]?(?: |$)|[ 万亿元块])`);

const typeOf = (text: string) => TYPES.find(([words]) => words.test(text))?.[1];

/** Reads "Chart sales (units): Jan 120, Feb 150". One unreadable pair means no chart, not a gap. */
function readGiven(question: string): Input | undefined {
  // A Chinese comma always separates, while an ASCII one may be inside a number.
  const text = question.replace(/，/g, ';').normalize('NFKC');
  const [, head = '', list = ''] =
    text.match(/^([^:]*):(.*)$/s) ??
    text.match(/^(.*(?:图表?|chart|plot|graph)(?: of)?)(.*)$/is) ??
    [];
  const items = list
    .replace(/[.。]$/, '')
    .split(/[;、\n]|(?<!\d),|,(?!\d{3}(?!\d))| and (?=\S+ \d)/);
  const pairs = (items.length > 1 ? items : list.split(GAP)).flatMap((item) =>
    item.trim() ? [item.trim().match(PAIR)] : [],
  );
  if (!TOPIC.test(head) || pairs.length < 2 || !pairs.every((pair) => pair !== null)) return;
  const units = new Set(pairs.flatMap((pair) => pair[4] ?? []));
  // A scale that every value has is better in the unit.
  const scale = ['万', '亿'].find((name) => pairs.every((pair) => pair[3]?.endsWith(name))) ?? '';
  const points = pairs.map(([, label = '', minus, number = '']) => ({
    label,
    value: readNumber(number.slice(0, number.length - scale.length)) * (minus ? -1 : 1),
  }));
  if (units.size > 1 || points.some(({ value }) => Number.isNaN(value))) return;

  const title = head
    .replace(UNIT, '')
    .replace(ASKING, '')
    .replace(/^[\s;]+|[\s;的]+$/g, '');
  return {
    type: typeOf(head) ?? 'bar',
    title: title.charAt(0).toUpperCase() + title.slice(1),
    unit: head.match(UNIT)?.[1] ?? (scale + [...units].join('') || undefined),
    points,
  };
}

/** Bars of the temperatures now, or lines for the week. */
function chartWeather({ text, locale }: Question, earlier: Outcome[]): Input | undefined {
  const words = demoMessages[locale].chart;
  const reports = earlier.flatMap((outcome) =>
    outcome.tool === weatherSkill.tool && 'result' in outcome
      ? [outcome.result as WeatherSummary]
      : [],
  );
  const [first] = reports;
  if (!first) return;
  const nameOf = ({ place }: WeatherSummary) => place.split(', ')[0] ?? place;
  // The unit is in both downloads, so a sample stays labelled wherever it goes.
  const unit = first.unit + (first.source.startsWith('Sample') ? words.sample : '');
  const isAlone = reports.length === 1;
  const type = typeOf(text) === 'bar' ? 'bar' : 'line';

  if (type === 'bar' && !isAlone) {
    const points = reports.flatMap((report) => {
      const value = report.now.temperature;
      return value === null ? [] : { label: nameOf(report), value };
    });
    return { type, title: words.now, unit, points };
  }
  const readings = reports.flatMap((report) =>
    report.days.flatMap(([date, , low, high]) =>
      isAlone
        ? [
            { date, value: high, series: words.high },
            { date, value: low, series: words.low },
          ]
        : { date, value: high, series: nameOf(report) },
    ),
  );
  const points = readings
    .sort((a, b) => a.date.localeCompare(b.date))
    .flatMap(({ date, value, series }) =>
      value === null
        ? []
        : { label: formatLocal(date, locale, { month: 'short', day: 'numeric' }), value, series },
    );
  return {
    type,
    title: isAlone ? words.week(nameOf(first)) : words.highs,
    unit,
    points,
  };
}

export const chartSkill: Skill<Input> = {
  tool: 'create_chart',
  matches: (text) => TOPIC.test(text),
  claims: (text) => readGiven(text) !== undefined,
  buildsOn: weatherSkill,

  plan(question, earlier) {
    const chart = readGiven(question.text) ?? chartWeather(question, earlier);
    return chart
      ? [{ ...chart, title: chart.title || demoMessages[question.locale].chart.untitled }]
      : [];
  },

  answer({ locale }, outcomes) {
    const words = demoMessages[locale].chart;
    if (outcomes.length === 0) return words.noNumbers;
    return answerEach(outcomes, locale, (_, { points }) => {
      const [highest = '', ...rest] = points
        .toSorted((a, b) => b.value - a.value)
        .map(({ label, value, series }) =>
          words.point(
            plain([series, label].filter(Boolean).join(' · ')),
            value.toLocaleString('en', { maximumFractionDigits: 20 }),
          ),
        );
      return words.drawn(points.length, highest, rest.at(-1) ?? highest);
    });
  },
};
