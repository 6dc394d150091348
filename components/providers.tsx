'use client';

import { createContext, type ReactNode, use, useEffect, useState } from 'react';
import { LANGUAGE_TAGS, LOCALE_COOKIE, type Locale } from '@/lib/core/i18n/locale';
import type { Brand } from '@/lib/core/protocol/deployment';
import { LocaleContext } from './locale';

const SetLocaleContext = createContext((_: Locale) => {});

const BrandContext = createContext<Brand>({ name: '' });

export const useSetLocale = () => use(SetLocaleContext);
export const useBrand = () => use(BrandContext);

/**
 * A key that belongs to an input method reaches no field's handler and submits no form. Safari
 * ends the composition first, and then only the key code gives the key away.
 */
function keepInputMethodKeys(event: KeyboardEvent) {
  if (!event.isComposing && event.keyCode !== 229) return;
  event.stopPropagation();
  if (event.key === 'Enter') event.preventDefault();
}

interface ProvidersProps {
  locale: Locale;
  brand: Brand;
  children: ReactNode;
}

export function Providers({ locale: initial, brand, children }: ProvidersProps) {
  const [locale, setLocale] = useState(initial);

  useEffect(() => {
    addEventListener('keydown', keepInputMethodKeys, true);
    return () => removeEventListener('keydown', keepInputMethodKeys, true);
  }, []);

  const choose = (chosen: Locale) => {
    setLocale(chosen);
    document.documentElement.lang = LANGUAGE_TAGS[chosen];
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, and this may be served without it.
    document.cookie = `${LOCALE_COOKIE}=${chosen}; path=/; max-age=31536000; samesite=lax`;
  };

  return (
    <LocaleContext value={locale}>
      <SetLocaleContext value={choose}>
        <BrandContext value={brand}>{children}</BrandContext>
      </SetLocaleContext>
    </LocaleContext>
  );
}
