import { CheckCheck } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { useSendContext } from '@/components/use-chat';
import { approve, deny } from '@/lib/client/conversations/sending/decide';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { approvalMessages } from '@/lib/core/i18n/messages/approval';
import type { CallPart } from '@/lib/core/reply/reply';
import { FormFooter } from './form-footer';
import { waitingForms } from './waiting-forms';

/** For several calls that wait. Each is approved with the values that its own form shows. */
export default function DecideAll({ live, calls }: { live: LiveReply; calls: CallPart[] }) {
  const t = useMessages(approvalMessages);
  const context = useSendContext();
  function approveAll() {
    const all = calls.map(({ id }) => waitingForms.get(id)?.());
    if (all.every((one) => one !== undefined)) approve(live, all, context);
  }
  return (
    <div className="mt-4 overflow-clip rounded-2xl border border-warn/50 bg-surface *:border-t-0">
      <FormFooter status={t.waitingCount(calls.length)}>
        <Button onClick={() => deny(live, calls, context)}>{t.denyAll}</Button>
        <Button variant="primary" onClick={(event) => event.detail < 2 && approveAll()}>
          <CheckCheck />
          {t.approveAll}
        </Button>
      </FormFooter>
    </div>
  );
}
