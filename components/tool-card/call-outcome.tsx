import { EyeOff, Scissors } from 'lucide-react';
import { Suspense } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { toolViews } from '@/components/tool-views/registry';
import type { LiveViewProps } from '@/components/tool-views/view-props';
import { ProblemNote } from '@/components/ui/problem-note';
import { QuietNote } from '@/components/ui/quiet-note';
import { formatCount } from '@/lib/core/i18n/format';
import { localize } from '@/lib/core/i18n/locale';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import type { ToolProgress } from '@/lib/core/protocol/tool-spec';
import type { CallPart } from '@/lib/core/reply/reply';
import { sharedFacts } from '@/lib/core/reply/shown-result';
import { DrawBoundary } from './draw-boundary';
import { GenericResult } from './generic-result';

/** What came of a call, under its arguments. */
export function CallOutcome({ call, wasOpen }: { call: CallPart; wasOpen: boolean }) {
  const t = useMessages(cardMessages);
  const note = (text: string) => <p className="border-t px-4 py-3 text-muted text-sm">{text}</p>;

  switch (call.state) {
    case 'running':
      return call.progress && <Progress progress={call.progress} />;
    case 'done':
      // Reading a large table takes time, which a card that nobody opens can save.
      if (!wasOpen && call.held?.whole === false) return null;
      return !toolViews.get(call.name)?.Live && <Result call={call} />;
    case 'failed':
      return (
        call.problem && <ProblemNote problem={call.problem} className="border-t bg-bad/4 p-4" />
      );
    case 'denied':
      return note(t.denied);
    case 'stopped':
      if (call.times.ran === undefined) return note(t.stoppedUnrun);
      return note(call.times.asked === undefined ? t.stoppedRunning : t.stoppedActing);
    default:
      return null;
  }
}

export function LiveView({ call, node }: LiveViewProps) {
  const Live = toolViews.get(call.name)?.Live;
  return (
    Live && (
      <div data-result className="@container border-t p-4 empty:hidden">
        <DrawBoundary data={call.input ?? call.written}>
          <Suspense>
            <Live call={call} node={node} />
          </Suspense>
        </DrawBoundary>
      </div>
    )
  );
}

function Result({ call }: { call: CallPart }) {
  const t = useMessages(cardMessages);
  const { held } = call;
  const view = toolViews.get(call.name);
  // Any other view would take a large result's first rows for all of them.
  const View = ((!held?.isCut || view?.readsTables) && view?.Result) || GenericResult;
  return (
    <div data-result className="@container border-t p-4">
      {View === GenericResult && (
        <p className="result-label mb-1.5 font-medium text-good text-xs">{t.result}</p>
      )}
      <DrawBoundary data={call.output}>
        <Suspense fallback={<div className="h-16" />}>
          <View output={call.output} input={call.input} held={held} />
        </Suspense>
      </DrawBoundary>
      <div className="mt-2.5 empty:hidden">
        {held?.whole === false && held.tables.length > 0 && (
          <QuietNote Icon={EyeOff}>{t.sawSample}</QuietNote>
        )}
        {held?.documents.map((number) => (
          <QuietNote key={number} Icon={EyeOff}>
            {t.sawStart(`d${number}`)}
          </QuietNote>
        ))}
        {sharedFacts(call)?.isCut && <QuietNote Icon={Scissors}>{t.sharedStart}</QuietNote>}
      </div>
    </div>
  );
}

function Progress({ progress: { done, total, message } }: { progress: ToolProgress }) {
  const locale = useLocale();
  const t = useMessages(cardMessages);
  return (
    <div className="grid gap-2 border-t px-4 py-3 text-sm text-soft">
      <p className="flex justify-between gap-4">
        <span className="truncate">{message ? localize(message, locale) : t.states.running}</span>
        <span className="shrink-0 text-muted tabular-nums">
          {[total === undefined ? done : (done ?? 0), total]
            .flatMap((count) => (count === undefined ? [] : formatCount(count)))
            .join(' / ')}
        </span>
      </p>
      {total !== undefined && (
        <progress className="meter" aria-label={t.states.running} value={done ?? 0} max={total} />
      )}
    </div>
  );
}
