import { UserPen } from 'lucide-react';
import { memo, Suspense, use, useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { localize } from '@/lib/core/i18n/locale';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import type { CallPart } from '@/lib/core/reply/reply';
import { ApprovalSlot } from './approval-slot';
import { CallArguments } from './call-arguments';
import { CallOutcome, LiveView } from './call-outcome';
import { CallTiming } from './call-timing';
import { CardHeader } from './card-header';
import { DrawBoundary } from './draw-boundary';
import { RawJson } from './raw-json';
import { useLiveJson } from './use-live-json';

export const ToolCard = memo(function ToolCard({ call }: { call: CallPart }) {
  const locale = useLocale();
  const [showsRaw, setShowsRaw] = useState(false);
  const { root, broken } = useLiveJson(call.corrected ?? call.written, call.corrected);
  const node = root?.kind === 'object' ? root : undefined;
  const drawForm = use(ApprovalSlot);
  const form = call.state === 'approval' && drawForm?.(call);
  const fields = (
    <div className="border-t px-4 py-2">
      <CallArguments key={call.corrected} call={call} node={node} />
      {wasEdited(call) && <EditedNote />}
    </div>
  );

  return (
    <div data-tool={call.name} data-state={call.state} className="card @container/card">
      <CardHeader
        name={call.name}
        title={localize(call.spec?.title ?? call.name, locale)}
        state={call.state}
        showsRaw={showsRaw}
        setShowsRaw={setShowsRaw}
      />
      <DrawBoundary data={call.written}>
        {form ? <Suspense fallback={fields}>{form}</Suspense> : fields}
      </DrawBoundary>
      {(showsRaw || broken) && <RawJson call={call} />}
      <LiveView call={call} node={node} />
      <CallOutcome call={call} />
      <CallTiming times={call.times} />
    </div>
  );
});

function wasEdited({ proposed, input }: CallPart): boolean {
  return proposed !== undefined && JSON.stringify(proposed) !== JSON.stringify(input);
}

function EditedNote() {
  const t = useMessages(cardMessages);
  return (
    <p className="flex items-center gap-1.5 py-1 text-muted text-xs">
      <UserPen className="size-3.5" />
      {t.edited}
    </p>
  );
}
