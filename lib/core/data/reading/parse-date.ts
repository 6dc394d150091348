import type { Cell } from '@/lib/core/data/table';

export type DateOrder = 'day-first' | 'month-first';

const MAX_LENGTH = 48;
const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?: ?[日号])?/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th)?[- ]([a-z]{3,9})\.?,?[- ](\d{4}|\d\d)/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})/i;
const TIME =
  /^(?:T|,? +|)(上午|下午)? ?(\d\d?)[:时](\d\d)(?:[:分](\d\d)(\.\d{1,9})?秒?|分)? ?(?:([ap])m|(Z|UTC|[+-]\d\d(?::?\d\d)?))?$/i;
/** Shaped like a date, but with nothing to say which part is the year. */
export const SHORT_DATE = /^\d\d?([-/])\d\d?\1\d\d(?!\d)|^\d\d\.\d\d\.\d\d$/;

/** A date, with its time if it has one, in ISO form. */
export function parseDate(cell: Cell, order: DateOrder): string | undefined {
  if (typeof cell !== 'string' || cell.length > MAX_LENGTH || cell.length < 8) return undefined;
  const text = cell.normalize('NFKC');
  const [written, year = 0, month = 0, day = 0] = findDay(text, order) ?? [];
  const exists = month >= 1 && month <= 12 && day >= 1 && year >= 1000;
  if (!written || !exists || (day > 28 && day > new Date(year, month, 0).getDate()))
    return undefined;
  const date = `${year}-${pad(month)}-${pad(day)}`;
  if (written.length === text.length) return date;

  const time = TIME.exec(text.slice(written.length));
  if (!time) return undefined;
  const [, chineseHalf, hours, minutes, seconds = '00', fraction = '', englishHalf, zone] = time;
  const half = chineseHalf ?? englishHalf?.toLowerCase();
  const hour = half
    ? (Number(hours) % 12) + (half === 'p' || half === '下午' ? 12 : 0)
    : Number(hours);
  if (hour > 23 || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  return `${date} ${pad(hour)}:${minutes}:${seconds}${fraction}${zone?.replace(/utc|z/i, 'Z') ?? ''}`;
}

/** A spreadsheet's count of days, in ISO form. */
export function fromDayCount(
  days: number,
  from1904 = false,
  hasTime = false,
  perSecond = 1,
): string {
  // Workbooks count a 29 February 1900 that never was.
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  const iso = new Date(
    epoch + Math.round(days * 86_400 * perSecond) * (1000 / perSecond),
  ).toISOString();
  const [date, time] = [iso.slice(0, 10), iso.slice(11, perSecond > 1 ? 23 : 19)];
  return hasTime || time !== '00:00:00' ? `${date} ${time}` : date;
}

function findDay(text: string, order: DateOrder): [string, number, number, number] | undefined {
  let match = YEAR_FIRST.exec(text);
  if (match) return [match[0], Number(match[1]), Number(match[2]), Number(match[3])];

  match = YEAR_LAST.exec(text);
  if (match) {
    const [first, second, year] = [Number(match[1]), Number(match[3]), Number(match[4])];
    // Nobody who writes dates with points puts the month first.
    const isDayFirst = order === 'day-first' || match[2] === '.';
    return isDayFirst ? [match[0], year, second, first] : [match[0], year, first, second];
  }

  match = DAY_THEN_NAME.exec(text);
  if (match) return [match[0], fullYear(Number(match[3])), monthOf(match[2]), Number(match[1])];
  match = NAME_THEN_DAY.exec(text);
  return match ? [match[0], Number(match[3]), monthOf(match[1]), Number(match[2])] : undefined;
}

const monthOf = (name = '') => MONTHS.findIndex((full) => full.startsWith(name.toLowerCase())) + 1;

/** Spreadsheets turn the century at 30. */
const fullYear = (year: number) => (year < 30 ? 2000 + year : year < 100 ? 1900 + year : year);

const pad = (number: number) => (number < 10 ? `0${number}` : String(number));
