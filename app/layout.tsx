import type { Metadata, Viewport } from 'next';
import { headers } from 'next/headers';
import { connection } from 'next/server';
import type { ReactNode } from 'react';
import { Providers } from '@/components/providers';
import { UnsavedFileSlot } from '@/components/ui/unsaved-file-slot';
import { LANGUAGE_TAGS } from '@/lib/core/i18n/locale';
import { dropsDownloads } from '@/lib/core/protocol/drops-downloads';
import { readBrand } from '@/lib/server/config/read-brand';
import { requestLocale } from '@/lib/server/http/request-locale';
import './globals.css';

export async function generateMetadata(): Promise<Metadata> {
  // Rendered for each request, or the app's name would be fixed at build time.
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
  const userAgent = (await headers()).get('user-agent') ?? '';
  return (
    <html lang={LANGUAGE_TAGS[locale]} style={brand.colours}>
      <body>
        <Providers locale={locale} brand={brand}>
          {children}
          {dropsDownloads(userAgent) && <UnsavedFileSlot />}
        </Providers>
      </body>
    </html>
  );
}
