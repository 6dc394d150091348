import { Temporal } from 'temporal-polyfill';
import { readSmallNumber, SMALL_NUMBER } from './numbers';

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
    (today, month = '', day = '') => nextDate(today, readSmallNumber(month), readSmallNumber(day)),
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
  [/今[天日]|今(?=晚)|today/i, (today) => today],
  [
    /([下这本])?个?(?:周|星期)([一二三四五六日天])/,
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
  `(?:(at|from|to|until|[到至~–-]) ?)?([上中下]午|[早晚]上?|傍晚)? ?(${SMALL_NUMBER})(?: ?(?:[点时]钟?(?:(半)| ?(${SMALL_NUMBER})分?)?|:(\\d\\d)))?(?: ?([ap])\\.?m\\b\\.?)?`,
  'gi',
);
const LENGTH = new RegExp(
  `(?:for )?(${SMALL_NUMBER}|半|an) ?个?(半)? ?(小时|分钟|hours?|min(?:ute)?s?)`,
  'i',
);

/** When a sentence says that something happens, and what is left of it without those words. */
export function readWhen(text: string, todayText: string) {
  const today = Temporal.PlainDate.from(todayText);
  const [pattern, toDay] = DAYS.find(([words]) => words.test(text)) ?? [];
  const day = pattern && toDay?.(today, ...(text.match(pattern)?.slice(1) ?? [])).toString();
  const withoutDay = pattern ? text.replace(pattern, ' ') : text;
  const { clocks, rest } = readClocks(withoutDay.replace(LENGTH, ' '));
  const [from, until] = clocks;
  if (from === undefined) return day ? { start: day, rest } : undefined;

  const to = until ?? from + readLength(withoutDay);
  const at = (minutes: number) =>
    `${day ?? today}T${pad(Math.floor(minutes / 60))}:${pad(minutes % 60)}`;
  return { start: at(from), end: to > from && to < 24 * 60 ? at(to) : undefined, rest };
}

/** Each time of day, in minutes from midnight. */
function readClocks(text: string) {
  const clocks: number[] = [];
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
    .replace(CLOCK, (all, lead, period = '', hours, half, spoken, written, meridiem = '') => {
      if (!/[点时:]/.test(all) && !meridiem && !/at|from|to|until/i.test(lead ?? '')) return all;
      const hour = readSmallNumber(hours);
      const isLate =
        /下|晚/.test(period) ||
        /p/i.test(meridiem) ||
        (!period.match(/上|早/) && !meridiem && /^[^0]/.test(hours) && hour < 7);
      const minutes =
        ((meridiem ? hour % 12 : hour) + (isLate && (meridiem || hour < 12) ? 12 : 0)) * 60 +
        (half ? 30 : readSmallNumber(spoken ?? written ?? '0'));
      clocks.push(minutes <= (clocks[0] ?? -1) ? minutes + 12 * 60 : minutes);
      return ' ';
    });
  return { clocks, rest };
}

function readLength(text: string): number {
  const [, count = '0', half, unit = 'hour'] = text.match(LENGTH) ?? [];
  const whole = { 半: 0.5, an: 1 }[count] ?? readSmallNumber(count);
  return (whole + (half ? 0.5 : 0)) * (/小时|hour/i.test(unit) ? 60 : 1);
}
