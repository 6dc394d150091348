'use client';

import { ArrowLeft } from 'lucide-react';
import { useAccount } from '@/components/account/use-account';
import { useMessages } from '@/components/locale';
import { useBrand } from '@/components/providers';
import { LinkButton } from '@/components/ui/button';
import { LanguageSwitch } from '@/components/ui/language-switch';
import { Logo } from '@/components/ui/logo';
import { adminMessages } from '@/lib/core/i18n/messages/admin';
import { AdminSections } from './admin-sections';

export function AdminApp({ hasDatabase, visitor }: { hasDatabase: boolean; visitor?: string }) {
  useAccount(visitor);
  const t = useMessages(adminMessages);
  const { name } = useBrand();
  return (
    <>
      <header className="border-b">
        <div className="mx-auto flex h-14 max-w-5xl items-center gap-2.5 pr-2 pl-4 sm:pr-4 sm:pl-6">
          <Logo className="size-7 shrink-0" />
          <h1 className="min-w-0 flex-1 truncate font-semibold">
            {name}
            <span aria-hidden className="mx-2 font-normal text-line-strong">
              /
            </span>
            {t.title}
          </h1>
          <div className="flex">
            <LinkButton href="/" variant="ghost" className="px-2!">
              <ArrowLeft />
              <span className="max-sm:sr-only">{t.backToChat}</span>
            </LinkButton>
            <LanguageSwitch />
          </div>
        </div>
      </header>
      <main className="mx-auto max-w-5xl px-4 pt-5 pb-16 text-sm sm:px-6 sm:pt-8">
        {hasDatabase ? <AdminSections /> : <NoDatabase />}
      </main>
    </>
  );
}

function NoDatabase() {
  const t = useMessages(adminMessages);
  return (
    <div className="mx-auto grid max-w-xl grid-cols-1 gap-3 rounded-2xl border bg-surface p-6 text-soft leading-6 shadow-card">
      <h2 className="font-semibold text-ink text-lg tracking-tight">{t.noDatabaseTitle}</h2>
      <p>{t.noDatabase}</p>
      <code className="rounded-lg border bg-sunken px-3 py-2 font-mono text-ink text-xs">
        {`grep '"event":"audit"' server.log`}
      </code>
      <p>{t.addDatabase}</p>
    </div>
  );
}
