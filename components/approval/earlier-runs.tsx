import { History } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { approvalMessages } from '@/lib/i18n/messages/approval';
import type { CallPart } from '@/lib/stream/reply';

export function EarlierRuns({ runs }: { runs: CallPart[] }) {
  const t = useMessages(approvalMessages);
  return (
    <div role="note" className="flex gap-2.5 border-b bg-warn/8 px-4 py-3 text-sm leading-6">
      <History className="mt-1 size-4 shrink-0 text-warn" />
      <div className="min-w-0">
        <p className="font-medium">
          {runs.some(({ state }) => state === 'done') ? t.alreadyRan : t.mayHaveRun}
        </p>
        {runs.map(({ id, input }) => (
          <p key={id} className="wrap-anywhere line-clamp-3 font-mono text-soft text-xs leading-5">
            {JSON.stringify(input)}
          </p>
        ))}
      </div>
    </div>
  );
}
