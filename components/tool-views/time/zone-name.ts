import { LANGUAGE_TAGS, type Locale } from '@/lib/core/i18n/locale';
import type { ClockReading } from '@/lib/tools/time/read-clock';

/** The zone's name when the clock was read, so that a summer reading still says summer time. */
export function zoneName({ timeZone, localTime, offsetMinutes }: ClockReading, locale: Locale) {
  const instant = Date.parse(`${localTime}Z`) - offsetMinutes * 60_000;
  try {
    return new Intl.DateTimeFormat(LANGUAGE_TAGS[locale], { timeZone, timeZoneName: 'long' })
      .formatToParts(instant)
      .find(({ type }) => type === 'timeZoneName')?.value;
  } catch {
    // The server may know a newer zone than the browser does.
    return timeZone;
  }
}
