import { Temporal } from 'temporal-polyfill';
import { readNumber, SMALL_NUMBER } from './numbers';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const MONTH = `(${MONTHS.join('|')})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?`;
const YEAR = String.raw`(?:,? (\d{4}))?\b`;

type Day = Temporal.PlainDate;

const nextDate = (today: Day, month: number, day: number, year?: string) => {
  const hasPassed = month * 100 + day < today.month * 100 + today.day;
  return [year ?? today.year + Number(hasPassed), pad(month), pad(day)].join('-');
};
const monthOf = (name = '') => MONTHS.indexOf(name.toLowerCase()) + 1;
const pad = (count: number) => String(count).padStart(2, '0');

function nextWeekday(today: Day, weekday: number, nextWeek: boolean): Day {
  const ahead = weekday - today.dayOfWeek;
  return today.add({ days: nextWeek || ahead < 0 ? ahead + 7 : ahead });
}

/** A date that doesn't exist is passed on as it is, for the tool to refuse. */
const DAYS: [RegExp, (today: Day, ...parts: string[]) => Day | string][] = [
  [
    /(?:on )?(\d{4}) ?[-/年] ?(\d\d?) ?[-/月] ?(\d\d?)(?: ?[日号])?/,
    (_, year, month, day) => `${year}-${pad(Number(month))}-${pad(Number(day))}`,
  ],
  [
    new RegExp(`(${SMALL_NUMBER}) ?月 ?(${SMALL_NUMBER}) ?[日号]`),
    (today, month = '', day = '') => nextDate(today, readNumber(month), readNumber(day)),
  ],
  [
    new RegExp(`\\b(?:on )?${MONTH} (\\d\\d?)(?:st|nd|rd|th)?${YEAR}`, 'i'),
    (today, month, day, year) => nextDate(today, monthOf(month), Number(day), year),
  ],
  [
    new RegExp(`\\b(?:on )?(\\d\\d?)(?:st|nd|rd|th)? ${MONTH}${YEAR}`, 'i'),
    (today, day, month, year) => nextDate(today, monthOf(month), Number(day), year),
  ],
  [/大后天/, (today) => today.add({ days: 3 })],
  [/后天|(?:the )?day after tomorrow/i, (today) => today.add({ days: 2 })],
  [/明[天日]|明(?=[早晚])|(?:for )?tomorrow/i, (today) => today.add({ days: 1 })],
  [/今[天日]|今(?=[早晚])|today|\bthis(?= (?:morning|afternoon|evening))/i, (today) => today],
  [
    /([下这本])?个?(?:周|星期|礼拜)([一二三四五六日天])/,
    (today, which, name = '') =>
      nextWeekday(today, '一二三四五六'.indexOf(name) + 1 || 7, which === '下'),
  ],
  [
    new RegExp(`\\b(?:(on|this|next|for) )?(${WEEKDAYS.join('|')})`, 'i'),
    (today, which, name = '') =>
      nextWeekday(today, WEEKDAYS.indexOf(name.toLowerCase()) + 1, which === 'next'),
  ],
];

const CLOCK = new RegExp(
  `(?:(at|from|to|until|[到至~–-]) ?)?([上中下]午|早晨|凌晨|[早晚]上?|傍晚)? ?(${SMALL_NUMBER})(?: ?(?:[点时][钟整]?(?:(半|[一三]刻)| ?(${SMALL_NUMBER})(?![\\d ]*[号楼起])分?)?|:(\\d\\d)))?(?: ?([ap])\\.?m\\b\\.?)?`,
  'gi',
);
const LENGTH = new RegExp(
  `(?:for )?(${SMALL_NUMBER}|半|an) ?个?(半)? ?(小时|分钟|hours?|min(?:ute)?s?)`,
  'i',
);

const PARTS_OF_HOUR: Record<string, number> = { 一刻: 15, 半: 30, 三刻: 45 };
const PART_OF_DAY = /\b(?:in the )?(?:morning|afternoon|evening)\b|\b(?:to|at )night\b/i;
/** Repeats, distances from now, other zones and the like, which the patterns above would misread. */
const BEYOND_SCRIPT =
  /每|昨|前天|下下|上个?(周|星期|礼拜)|(小时|分钟|[^明今]天|周)[以之]?[后前]|(晚上?|凌晨) ?(12|十二)|点差|差.{1,3}分|[京约敦]时间|[明后〇零].{0,2}年|\d\.\d\d ?[ap]m|\b(every|daily|yesterday|(at|for) (one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)|midnight|last \w+day|(half|quarter) (past|to)|half an|in \w+ (min|hour|day|week|month)\w*|[ecmp][sd]t|utc|gmt)\b|\d\.\d+ ?个?(小时|hour)/i;
/** Words of time that are still there when all that can be read has been. */
const LEFT_OVER =
  /[上下]午|[早晚]上|[今明后]天|周末|下个?(周|星期|礼拜|月)|(周|星期)[一二三四五六日]|[\d一二三四五六七八九十] ?[号日](?! ?(会议|[楼厅线馆]))|\b(morning|afternoon|evening|tonight|tomorrow|weekend|next (week|month|year)|the \d+(st|nd|rd|th)(?! floor)|\d+\/\d+|(mon|tues|wednes|thurs|fri|satur|sun)day)\b/i;

/**
 * When a sentence says that something happens, and what is left of it without those words.
 * Nothing, if only a part of the time can be read.
 */
export function readWhen(text: string, todayText: string) {
  const today = Temporal.PlainDate.from(todayText);
  const [pattern, toDay] = DAYS.find(([words]) => words.test(text)) ?? [];
  const day = pattern && toDay?.(today, ...(text.match(pattern)?.slice(1) ?? [])).toString();
  const withoutDay = pattern ? text.replace(pattern, ' ') : text;
  const { clocks, rest } = readClocks(withoutDay.replace(LENGTH, ' '));
  const [from, until] = clocks;
  if (BEYOND_SCRIPT.test(text) || LEFT_OVER.test(rest) || clocks.some(Number.isNaN)) return;
  if (from === undefined) return day ? { start: day, rest } : undefined;

  const to = until ?? from + readLength(withoutDay);
  const at = (minutes: number) =>
    `${day ?? today}T${pad(Math.floor(minutes / 60))}:${pad(minutes % 60)}`;
  return { start: at(from), end: to > from && to < 24 * 60 ? at(to) : undefined, rest };
}

/** Each time of day, in minutes from midnight. */
function readClocks(text: string) {
  const clocks: number[] = [];
  const partOfDay =
    text.match(PART_OF_DAY)?.[0] ?? (/dinner|晚[饭餐]/i.test(text) ? 'evening' : '');
  const rest = text
    .replace(
      /\b(\d\d?)((?::\d\d)? ?(?:-|–|to) ?\d\d?(?::\d\d)? ?([ap]m))/i,
      (all, hour, tail, half) =>
        // In 3–4 pm, both are in the afternoon.
        Number(hour) % 12 < Number(tail.match(/[-–o] ?(\d+)/)[1]) % 12
          ? all.replace(/ ?(-|–|to)/, `${half} $1`)
          : all,
    )
    .replace(/\bnoon\b/i, '12 pm')
    .replace(CLOCK, (all, lead, said, hours, part, spoken, written, meridiem = '') => {
      if (!/[点时:]/.test(all) && !meridiem && !/at|from|to|until/i.test(lead ?? '')) return all;
      const period = said ?? (meridiem ? '' : partOfDay);
      const hour = readNumber(hours);
      const isLate =
        /下|晚|afternoon|evening|night/i.test(period) ||
        /p/i.test(meridiem) ||
        (!/上|早|晨|morning/i.test(period) && !meridiem && /^[^0]/.test(hours) && hour < 7);
      const minutes =
        ((meridiem ? hour % 12 : hour) + (isLate && (meridiem || hour < 12) ? 12 : 0)) * 60 +
        (PARTS_OF_HOUR[part] ?? readNumber(spoken ?? written ?? '0'));
      clocks.push(minutes <= (clocks[0] ?? -1) ? minutes + 12 * 60 : minutes);
      return ' ';
    });
  return { clocks, rest: clocks.length > 0 ? rest.replace(PART_OF_DAY, ' ') : rest };
}

function readLength(text: string): number {
  const [, count = '0', half, unit = 'hour'] = text.match(LENGTH) ?? [];
  const whole = { 半: 0.5, an: 1 }[count] ?? readNumber(count);
  return (whole + (half ? 0.5 : 0)) * (/小时|hour/i.test(unit) ? 60 : 1);
}
