import { Braces, ChevronRight, Pencil, ShieldAlert, UserPen } from 'lucide-react';
import { memo, Suspense, use, useRef, useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { toolViews } from '@/components/tool-views/registry';
import { IconButton } from '@/components/ui/button';
import { QuietNote } from '@/components/ui/quiet-note';
import type { ObjectNode } from '@/lib/client/reply/live-json';
import { LiveJson } from '@/lib/client/reply/live-json';
import { localize } from '@/lib/core/i18n/locale';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import type { CallPart } from '@/lib/core/reply/reply';
import { isInDoubt, onlyReads } from '@/lib/core/reply/reply';
import { ApprovalSlot, ShowsRaw, TableOpener } from './approval-slot';
import { CallOutcome, LiveView } from './call-outcome';
import { CallTiming } from './call-timing';
import { CardHeader } from './card-header';
import { DifferingArguments } from './differing-arguments';
import { DrawBoundary } from './draw-boundary';
import { JsonFields } from './json-value';
import { RawJson } from './raw-json';
import { type Sequel, useFolding } from './use-folding';

export const ToolCard = memo(function ToolCard({ call, ...sequel }: { call: CallPart } & Sequel) {
  const locale = useLocale();
  const t = useMessages(cardMessages);
  const differing = use(DifferingArguments)?.get(call.id);
  // A fold would hide what differs.
  const { open, wasOpen, details, leads, showsMethod, setShowsMethod } = useFolding(
    call,
    differing ? {} : sequel,
  );
  const [showsRaw, setShowsRaw] = useState(false);
  const { root, broken } = useLiveJson(call.corrected ?? call.written, call.corrected);
  const node = root?.kind === 'object' ? root : undefined;
  const drawForm = use(ApprovalSlot);
  const form = call.state === 'approval' && drawForm?.(call);
  const hasRowsLeft = call.state === 'done' && Boolean(call.approvalId && call.rowsVersion);
  const asks = call.state === 'running' && call.question !== undefined;
  const [isEditing, setEditing] = useState(false);
  const mayEdit = Boolean(drawForm && sequel.ended) && mayRunAgain(call);
  const openTable = use(TableOpener);
  const fields = (
    <div className="card-arguments">
      <TableOpener value={call.spec?.isFromSource ? undefined : openTable}>
        <CallArguments key={call.corrected} call={call} node={node} differing={differing} />
      </TableOpener>
      {call.caution && (
        <QuietNote Icon={ShieldAlert} warns>
          {call.caution.message[locale]} <span className="font-mono">{call.caution.detail}</span>
        </QuietNote>
      )}
      {wasEdited(call) && <QuietNote Icon={UserPen}>{t.edited}</QuietNote>}
    </div>
  );

  return (
    <div
      data-tool={call.name}
      data-call={call.id}
      data-state={call.state}
      data-leads={leads && !showsRaw ? (showsMethod ? 'with-method' : 'alone') : undefined}
      data-other-tool={differing?.includes('') || undefined}
      data-folded={open ? undefined : ''}
      className="card @container/card"
    >
      <details {...details}>
        <CardHeader
          name={call.name}
          title={localize(call.spec?.title ?? call.name, locale)}
          state={asks ? 'asking' : isInDoubt(call) ? 'unknown' : call.state}
          folded={open ? undefined : call}
        />
        <RawSwitch on={showsRaw} set={setShowsRaw} />
        <div className="card-body">
          <DrawBoundary data={call.written}>
            {form ? (
              <ShowsRaw value={showsRaw}>
                <Suspense fallback={fields}>{form}</Suspense>
              </ShowsRaw>
            ) : isEditing ? (
              <Suspense fallback={fields}>{drawForm?.(call, () => setEditing(false))}</Suspense>
            ) : (
              fields
            )}
          </DrawBoundary>
          {(showsRaw || broken) && !form && <RawJson call={call} />}
          {!(form && call.batch) && <LiveView call={call} node={node} />}
          {(hasRowsLeft || asks) && <Suspense>{drawForm?.(call)}</Suspense>}
          <CallOutcome call={call} wasOpen={wasOpen} />
        </div>
        <div className="card-footer">
          {leads && (
            <button
              type="button"
              aria-expanded={showsMethod}
              onClick={() => setShowsMethod(!showsMethod)}
            >
              <ChevronRight />
              {t.method}
            </button>
          )}
          <CallTiming times={call.times} />
          {mayEdit && !isEditing && (
            <button type="button" className="ml-auto" onClick={() => setEditing(true)}>
              <Pencil />
              {t.editAndRun}
            </button>
          )}
        </div>
      </details>
    </div>
  );
});

const mayRunAgain = (call: CallPart) =>
  onlyReads(call) && Boolean(call.input) && /done|failed/.test(call.state);

function wasEdited({ proposed, input, rows = {} }: CallPart): boolean {
  if (Object.values(rows).some((row) => row.input)) return true;
  return proposed !== undefined && JSON.stringify(proposed) !== JSON.stringify(input);
}

const RawSwitch = memo(function RawSwitch({ on, set }: { on: boolean; set(on: boolean): void }) {
  const t = useMessages(cardMessages);
  return (
    <IconButton label={t.rawJson} aria-pressed={on} className="card-raw" onClick={() => set(!on)}>
      <Braces />
    </IconButton>
  );
});

function CallArguments({
  call,
  node,
  differing,
}: {
  call: CallPart;
  node?: ObjectNode;
  differing?: string[];
}) {
  const t = useMessages(cardMessages);
  const schema = call.spec?.schema ?? {};
  if (node?.entries.size || schema.required?.length) {
    const view = toolViews.get(call.name);
    const isDrawn = view?.Live ? !/failed|denied/.test(call.state) : call.state === 'done';
    return (
      <JsonFields
        node={node}
        schema={schema}
        prefix=""
        differing={differing}
        drawn={isDrawn ? view?.draws?.(call.state) : undefined}
      />
    );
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
