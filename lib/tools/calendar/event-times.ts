import { Temporal } from 'temporal-polyfill';
import { calendarError } from './calendar-error';
import type { CalendarEvent } from './calendar-event';

const MOMENT =
  /^[12]\d{3}-\d\d-\d\d(T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,9})?)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)?)?$/;

const hasTime = (moment: string) => moment.includes('T');
const hasOffset = (moment: string) => /T.*[Z+-]/.test(moment);

/** People edit these as text, so 2026/3/9 9：30 is as good as 2026-03-09T09:30. */
export function tidyMoment(text: string): string {
  return text
    .normalize('NFKC')
    .trim()
    .replace(/^(\d{4})[/.](\d+)[/.]/, '$1-$2-')
    .replace(/\s+/, 'T')
    .replace(/(?<=[-T])\d(?!\d)/g, '0$&');
}

export function isMoment(text: string): boolean {
  // Date would roll 30 February over into March.
  const day = text.slice(0, 10);
  return MOMENT.test(text) && Boolean(new Date(day).toJSON()?.startsWith(day));
}

/** What is wrong with a range in any time zone, so that it is refused before anyone is asked. */
export function rangeFault(start: string, end: string): string | undefined {
  if (hasTime(start) !== hasTime(end)) return 'start and end must both have a time, or neither';
  if (hasOffset(start) || hasOffset(end)) return undefined;
  const order = Temporal.PlainDateTime.compare(start, end);
  return order > 0 || (order === 0 && hasTime(start)) ? 'must be after start' : undefined;
}

export function eventTimes(
  start: string,
  end: string | undefined,
  timeZone: string,
): Pick<CalendarEvent, 'start' | 'end' | 'timed'> {
  if (!hasTime(start)) return { start, end: end ?? start };
  const from = inZone(start, timeZone);
  const to = end ? inZone(end, timeZone) : from.add({ hours: 1 });
  if (to.epochMilliseconds <= from.epochMilliseconds) throw calendarError('ends-before-start');
  const onClock = (time: typeof from) =>
    time.toPlainDateTime().toString({ smallestUnit: 'minute' });
  const inUtc = (time: typeof from) => new Date(time.epochMilliseconds).toISOString();
  return {
    start: onClock(from),
    end: onClock(to),
    timed: { timeZone, startUtc: inUtc(from), endUtc: inUtc(to) },
  };
}

function inZone(moment: string, zone: string): Temporal.ZonedDateTime {
  if (hasOffset(moment)) return Temporal.Instant.from(moment).toZonedDateTimeISO(zone);
  const zoned = Temporal.PlainDateTime.from(moment).toZonedDateTime(zone);
  if (zoned.toPlainDateTime().equals(moment)) return zoned;
  throw calendarError('time-skipped', { values: { time: moment.replace('T', ' '), zone } });
}
