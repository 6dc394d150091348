import type { Locale } from '@/lib/core/i18n/locale';
import { formatLocal } from '../time/format-local';

/** "Mon, Mar 9, 2026 3:00 PM – 4:00 PM". The date is repeated only if it changes. */
export function formatSpan(start: string, end: string, locale: Locale): string {
  const day = (moment: string) =>
    formatLocal(moment, locale, {
      weekday: 'short',
      year: 'numeric',
      month: 'short',
      day: 'numeric',
    });
  const time = (moment: string) =>
    moment.includes('T') && formatLocal(moment, locale, { timeStyle: 'short' });
  return [
    [day(start), time(start)],
    [day(end) !== day(start) && day(end), time(end)],
  ]
    .map((parts) => parts.filter(Boolean).join(' '))
    .filter(Boolean)
    .join(' – ');
}
