'use client';

import { ArrowRight } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { LinkButton } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import type { Problem } from '@/lib/core/errors/app-error';
import { accountMessages } from '@/lib/core/i18n/messages/account';
import { GateFrame } from './gate-frame';

export function SignInCard({ to, problem }: { to: string; problem?: Problem }) {
  const t = useMessages(accountMessages);
  return (
    <GateFrame title={t.signInTitle}>
      <p className="mt-1 text-muted text-sm leading-6">{t.signInHint}</p>
      {problem && (
        <ProblemNote role="alert" problem={problem} className="mt-5 rounded-xl bg-fill p-3.5" />
      )}
      <LinkButton
        href={`/api/auth/sign-in?${new URLSearchParams({ to })}`}
        variant="primary"
        className="mt-5 h-10 w-full"
      >
        {t.signIn}
        <ArrowRight />
      </LinkButton>
    </GateFrame>
  );
}
