import type { Metadata, Viewport } from 'next';
import { connection } from 'next/server';
import type { ReactNode } from 'react';
import { Providers } from '@/components/providers';
import { UnsavedFileNotice } from '@/components/ui/unsaved-file-notice';
import { LANGUAGE_TAGS } from '@/lib/core/i18n/locale';
import { readBrand } from '@/lib/server/config/read-brand';
import { requestLocale } from '@/lib/server/http/request-locale';
import './globals.css';

export async function generateMetadata(): Promise<Metadata> {
  // Otherwise the name would be fixed when the app is built.
  await connection();
  const { name, logo = '/icon.svg' } = readBrand();
  return { title: name, icons: logo };
}

export const viewport: Viewport = {
  colorScheme: 'light dark',
  viewportFit: 'cover',
  interactiveWidget: 'resizes-content',
};

export default async function RootLayout({ children }: { children: ReactNode }) {
  const locale = await requestLocale();
  const brand = readBrand();
  return (
    <html lang={LANGUAGE_TAGS[locale]} style={brand.colours}>
      <body>
        <Providers locale={locale} brand={brand}>
          {children}
          <UnsavedFileNotice />
        </Providers>
      </body>
    </html>
  );
}
