import type { ReactNode } from 'react';
import { useBrand } from '@/components/providers';
import { LanguageSwitch } from '@/components/ui/language-switch';
import { Logo } from '@/components/ui/logo';

export function GateFrame({ title, children }: { title: string; children: ReactNode }) {
  const { name } = useBrand();
  return (
    <main className="grid min-h-dvh place-items-center p-4">
      <div className="absolute top-3 right-3">
        <LanguageSwitch />
      </div>
      <div className="w-full max-w-md rounded-2xl border bg-surface p-7 shadow-card">
        <p className="flex items-center gap-3 font-semibold">
          <Logo className="size-9 shrink-0" />
          {name}
        </p>
        <h1 className="mt-5 font-semibold text-xl tracking-tight">{title}</h1>
        {children}
      </div>
    </main>
  );
}
