import { LANGUAGE_TAGS, type Locale } from '@/lib/core/i18n/locale';
import type { PlaceName } from './places/place';

/** The name, then whichever of region and country add to it. */
export function placeParts({ name, region, countryCode }: PlaceName, locale: Locale): string[] {
  const countries = new Intl.DisplayNames(LANGUAGE_TAGS[locale], { type: 'region' });
  const country = countryCode && /^[A-Z]{2}$/.test(countryCode) && countries.of(countryCode);
  return [...new Set([name, region, country])].filter((part): part is string => Boolean(part));
}
