'use client';

import { useMessages } from '@/components/locale';
import { ProblemNote } from '@/components/ui/problem-note';
import type { Problem } from '@/lib/core/errors/app-error';
import { gateMessages } from '@/lib/core/i18n/messages/gate';
import { GateFrame } from './gate-frame';

export function ClosedNotice({ problem }: { problem: Problem }) {
  const t = useMessages(gateMessages);
  return (
    <GateFrame title={t.closedTitle}>
      <ProblemNote problem={problem} className="mt-4" />
    </GateFrame>
  );
}
