import { History } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { GenericResult } from '@/components/tool-card/generic-result';
import { ScrollBox } from '@/components/tool-card/scroll-box';
import { approvalMessages } from '@/lib/core/i18n/messages/approval';
import type { CallPart } from '@/lib/core/reply/reply';

export function EarlierRuns({ runs }: { runs: CallPart[] }) {
  const t = useMessages(approvalMessages);
  return (
    <div role="note" className="flex gap-2.5 border-b bg-warn/8 px-4 py-3 text-sm leading-6">
      <History className="mt-1 size-4 shrink-0 text-warn" />
      <div className="min-w-0 flex-1">
        <p className="font-medium">
          {runs.some(({ state }) => state === 'done') ? t.alreadyRan : t.mayHaveRun}
        </p>
        {runs.map(({ id, input }) => (
          <ScrollBox
            key={id}
            growing={false}
            className="mt-2 max-h-40! rounded-lg border bg-surface px-3"
          >
            <GenericResult output={input} />
          </ScrollBox>
        ))}
      </div>
    </div>
  );
}
