import { LANGUAGE_TAGS, type Locale } from '@/lib/core/i18n/locale';

/** Formats a date or time that has no offset just as it is written, whatever the reader's zone. */
export function formatLocal(local: string, locale: Locale, options: Intl.DateTimeFormatOptions) {
  const asUtc = new Date(local.includes('T') ? `${local}Z` : local);
  return asUtc.toLocaleString(LANGUAGE_TAGS[locale], { ...options, timeZone: 'UTC' });
}
