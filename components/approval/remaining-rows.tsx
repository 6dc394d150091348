import { Play } from 'lucide-react';
import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { useChat, useSendContext } from '@/components/use-chat';
import { mayRun } from '@/lib/client/batch/choose-rows';
import { runOwnStep } from '@/lib/client/conversations/sending/own-step';
import { batchMessages } from '@/lib/core/i18n/messages/batch';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import type { CallPart } from '@/lib/core/reply/reply';
import { BatchForm } from './batch-form';

/** Under a batch that has ended: its form again, for the rows that were not run or were plainly refused. */
export function RemainingRows({
  conversationId,
  call,
}: {
  conversationId: string;
  call: CallPart;
}) {
  const t = useMessages(batchMessages);
  const { cancel } = useMessages(commonMessages);
  const context = useSendContext();
  const busy = useChat(({ busyIds }) => busyIds.includes(conversationId));
  const [isOpen, setOpen] = useState(false);
  const { batch, rows = {}, name: tool, input } = call;
  const id = batch?.id;
  if (!id || !batch.input.rows.some((_, row) => mayRun(rows, row))) return null;
  if (!isOpen) {
    return (
      <div className="-mt-1 px-4 pb-3 print:hidden">
        <Button disabled={busy} onClick={() => setOpen(true)}>
          <Play />
          {t.goOn}
        </Button>
      </div>
    );
  }
  return (
    <div data-sequel className="border-t">
      <BatchForm
        {...{ call, conversationId, busy }}
        isSequel
        onRun={(choice) => {
          setOpen(false);
          void runOwnStep(
            conversationId,
            { tool, input: Object(input), batch: { id, choice } },
            context,
          );
        }}
      >
        <Button onClick={() => setOpen(false)}>{cancel}</Button>
      </BatchForm>
    </div>
  );
}
