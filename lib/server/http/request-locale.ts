import 'server-only';
import { cookies, headers } from 'next/headers';
import { LOCALE_COOKIE, type Locale } from '@/lib/core/i18n/locale';

/** Chosen on the server, so that the first paint is already in the right language. */
export async function requestLocale(): Promise<Locale> {
  const chosen = (await cookies()).get(LOCALE_COOKIE)?.value;
  if (chosen === 'en' || chosen === 'zh') return chosen;
  // Browsers list languages in order of preference.
  const preferred = (await headers()).get('accept-language')?.match(/(?:^|,)\s*(en|zh)\b/i)?.[1];
  return preferred?.toLowerCase() === 'zh' ? 'zh' : 'en';
}
