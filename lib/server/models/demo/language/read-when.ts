import { Temporal } from 'temporal-polyfill';
import { readNumber, SMALL_NUMBER } from './numbers';

const DAYS_AHEAD = [/today|今天/i, /tomorrow|明天/i, /后天/];
const WEEKDAYS =
  'monday|一 tuesday|二 wednesday|三 thursday|四 friday|五 saturday|六 sunday|日'.split(' ');

export const DAY = String.raw`today|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day|[今明后]天|下?(?:周|星期)[一二三四五六日]|\d{4}-\d\d-\d\d`;
/** Only a time that says which half of the day it is in. */
export const CLOCK = String.raw`noon|(?:1[0-2]|[1-9])(?::[0-5]\d)? ?[ap]m|(?:0\d|1[3-9]|2[0-3]):[0-5]\d|(?:[上中下]午|[早晚]上) ?(?:${SMALL_NUMBER}) ?点半?`;

/** A `DAY` as YYYY-MM-DD. Nothing for today's own weekday, which may as well mean a week on. */
export function readDay(text: string, todayText: string): string | undefined {
  if (/^\d/.test(text)) return text;
  const today = Temporal.PlainDate.from(todayText);
  const after = (days: number) => today.add({ days }).toString();
  const weekday = WEEKDAYS.findIndex((names) => new RegExp(names, 'i').test(text)) + 1;
  if (!weekday) return after(DAYS_AHEAD.findIndex((names) => names.test(text)));
  const ahead = weekday - today.dayOfWeek;
  if (ahead < 0 || text.startsWith('下')) return after(ahead + 7);
  return ahead > 0 ? after(ahead) : undefined;
}

/** The hours that each part of the day has. 晚上 12 点 and 晚上 1 点 are on the day after. */
const HOURS: [RegExp, number, number][] = [
  [/[上早][午上]/, 4, 11],
  [/中午/, 11, 13],
  [/下午/, 13, 18],
  [/晚上/, 18, 23],
  [/am/i, 1, 11],
  [/pm/i, 12, 23],
];

/** A `CLOCK` as HH:mm. */
export function readClock(text: string): string | undefined {
  if (/^\d\d:\d\d$/.test(text)) return text;
  if (/noon/i.test(text)) return '12:00';
  const said = readNumber(text.match(SMALL_NUMBER)?.[0] ?? '');
  const [, first = 0, last = 0] = HOURS.find(([part]) => part.test(text)) ?? [];
  const hour = [said, said + 12].find((one) => one >= first && one <= last);
  const minutes = text.endsWith('半') ? '30' : (text.match(/:(\d\d)/)?.[1] ?? '00');
  return hour === undefined ? undefined : `${String(hour).padStart(2, '0')}:${minutes}`;
}
