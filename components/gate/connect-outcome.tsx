'use client';

import { useEffect } from 'react';
import { useMessages } from '@/components/locale';
import { ProblemNote } from '@/components/ui/problem-note';
import type { Problem } from '@/lib/core/errors/app-error';
import { accountMessages } from '@/lib/core/i18n/messages/account';
import { GateFrame } from './gate-frame';

/** Ends the tab that a Connect button opened. The chat, in its own tab, goes on by itself. */
export function ConnectOutcome({ source, problem }: { source?: string; problem?: Problem }) {
  const t = useMessages(accountMessages);
  useEffect(() => {
    if (source) window.close();
  }, [source]);
  return (
    <GateFrame title={source ? t.connected(source) : t.notConnected}>
      <p className="mt-1 text-muted text-sm leading-6">{t.closeTab}</p>
      {problem && (
        <ProblemNote role="alert" problem={problem} className="mt-5 rounded-xl bg-fill p-3.5" />
      )}
    </GateFrame>
  );
}
