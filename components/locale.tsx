'use client';

import { createContext, use } from 'react';
import type { Messages } from '@/lib/core/i18n/define-messages';
import type { Locale } from '@/lib/core/i18n/locale';

export const LocaleContext = createContext<Locale>('en');

export function useLocale(): Locale {
  return use(LocaleContext);
}

export function useMessages<T>(messages: Messages<T>): T {
  return messages[useLocale()];
}
