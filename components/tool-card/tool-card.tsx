import { UserPen } from 'lucide-react';
import { memo, Suspense, use, useRef, useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import type { ObjectNode } from '@/lib/client/reply/live-json';
import { LiveJson } from '@/lib/client/reply/live-json';
import { localize } from '@/lib/core/i18n/locale';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import type { CallPart } from '@/lib/core/reply/reply';
import { ApprovalSlot, ShowsRaw } from './approval-slot';
import { CallOutcome, LiveView } from './call-outcome';
import { CallTiming } from './call-timing';
import { CardHeader } from './card-header';
import { DrawBoundary } from './draw-boundary';
import { JsonFields } from './json-value';
import { RawJson } from './raw-json';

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
        {form ? (
          <ShowsRaw value={showsRaw}>
            <Suspense fallback={fields}>{form}</Suspense>
          </ShowsRaw>
        ) : (
          fields
        )}
      </DrawBoundary>
      {(showsRaw || broken) && !form && <RawJson call={call} />}
      <LiveView call={call} node={node} />
      {call.state === 'running' && call.question && <Suspense>{drawForm?.(call)}</Suspense>}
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

function CallArguments({ call, node }: { call: CallPart; node?: ObjectNode }) {
  const t = useMessages(cardMessages);
  const schema = call.spec?.schema ?? {};
  if (node?.entries.size || schema.required?.length) {
    return <JsonFields node={node} schema={schema} prefix="" />;
  }
  return (
    <p className="py-1.5 text-muted text-sm leading-7">
      {call.state === 'writing' ? <span className="value" data-open /> : t.noArguments}
    </p>
  );
}

/**
 * Parses only what was added since the last render. Text that is shorter, as when a replay is
 * scrubbed back, or that comes under another `identity`, is parsed from its start.
 */
function useLiveJson(text: string, identity?: unknown): LiveJson {
  const last = useRef<{ json: LiveJson; length: number; identity: unknown }>(null);
  if (!last.current || last.current.identity !== identity || text.length < last.current.length) {
    last.current = { json: new LiveJson(), length: 0, identity };
  }
  last.current.json.write(text.slice(last.current.length));
  last.current.length = text.length;
  return last.current.json;
}
