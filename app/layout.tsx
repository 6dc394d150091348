import type { Metadata, Viewport } from 'next';
import type { ReactNode } from 'react';
import { Providers } from '@/components/providers';
import { LANGUAGE_TAGS } from '@/lib/i18n/locale';
import { requestLocale } from '@/lib/i18n/request-locale';
import './globals.css';

export const metadata: Metadata = { title: 'Infly Chat' };

export const viewport: Viewport = {
  colorScheme: 'light dark',
  viewportFit: 'cover',
  interactiveWidget: 'resizes-content',
};

export default async function RootLayout({ children }: { children: ReactNode }) {
  const locale = await requestLocale();
  return (
    <html lang={LANGUAGE_TAGS[locale]}>
      <body>
        <Providers locale={locale}>{children}</Providers>
      </body>
    </html>
  );
}
