'use client';

import { GateFrame } from '@/components/gate/gate-frame';
import { useMessages } from '@/components/locale';
import { LinkButton } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { adminError } from '@/lib/core/errors/admin';
import { adminMessages } from '@/lib/core/i18n/messages/admin';

export function AdminRefusal() {
  const t = useMessages(adminMessages);
  return (
    <GateFrame title={t.refusedTitle}>
      <ProblemNote problem={adminError('not-admin').problem} className="mt-4" />
      <LinkButton href="/" className="mt-5">
        {t.backToChat}
      </LinkButton>
    </GateFrame>
  );
}
