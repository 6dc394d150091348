import { CircleQuestionMark } from 'lucide-react';
import { useDeferredValue, useMemo, useState } from 'react';
import { RowGrid } from '@/components/batch/row-grid';
import { useLocale, useMessages } from '@/components/locale';
import { ResultTable } from '@/components/table/result-table';
import { SaveButtons } from '@/components/table/save-buttons';
import { useTables } from '@/components/table/use-tables';
import { QuietNote } from '@/components/ui/quiet-note';
import { filterShown, outcomeRows, type ShownRow } from '@/lib/client/batch/shown-rows';
import { makeTable } from '@/lib/core/data/reading/make-table';
import type { Cell } from '@/lib/core/data/table';
import { formatCount, formatDuration } from '@/lib/core/i18n/format';
import { localize } from '@/lib/core/i18n/locale';
import { batchMessages } from '@/lib/core/i18n/messages/batch';
import { argumentsOf, asSent, type Batch } from '@/lib/core/protocol/batch';
import type { CallPart } from '@/lib/core/reply/reply';
import type { ShownResult } from '@/lib/core/reply/shown-result';
import type { LiveViewProps } from '../view-props';

type BatchCall = CallPart & { batch: Batch };

/** Rows tick off while it runs. Afterwards a read shows its results, and a write each row's outcome. */
export default function BatchView({ call }: LiveViewProps) {
  const { batch, state, output, held } = call;
  if (!batch) return null;
  return state === 'done' && !batch.id ? (
    <Results {...{ output, held }} />
  ) : (
    <Outcomes call={call as BatchCall} />
  );
}

function Results(result: ShownResult) {
  return (
    <div className="grid grid-cols-1 gap-2.5">
      {useTables(result).map(({ path, ...found }) => (
        <ResultTable key={path} {...found} title={found.table.parent && path} />
      ))}
    </div>
  );
}

function Outcomes({ call: given }: { call: BatchCall }) {
  const call = useMemo(() => ({ ...given, batch: asSent(given.batch, given.rows ?? {}) }), [given]);
  const locale = useLocale();
  const t = useMessages(batchMessages);
  const { batch, state } = call;
  const [filter, setFilter] = useState('');
  const applied = useDeferredValue(filter);
  const all = useMemo(() => outcomeRows(call), [call]);
  const rows = useMemo(() => filterShown(all, applied, t.states), [all, applied, t]);
  const counts = new Map<ShownRow['status'], number>();
  for (const { status } of all) counts.set(status, (counts.get(status) ?? 0) + 1);

  const waiting = counts.get('waiting') ?? 0;
  const ended = all.length - waiting - (counts.get('not-run') ?? 0);
  const perSecond = (ended * 1000) / ((call.rowsAt ?? 0) - (call.times.ran ?? 0));
  const heading = (
    <p className="flex flex-wrap items-baseline gap-x-3 tabular-nums">
      <span className="font-medium">{localize(batch.tool.title, locale)}</span>
      {[...counts].map(([status, count]) => (
        <span key={status} data-count={status} className="text-muted text-xs">
          {t.states[status]} <span className="font-medium text-ink">{formatCount(count)}</span>
        </span>
      ))}
    </p>
  );
  const save = state !== 'running' && state !== 'approval' && (
    <SaveButtons name={t.outcomes} getTable={() => toTable(call, rows)} />
  );

  return (
    <div className="grid grid-cols-1 gap-2.5">
      {state === 'running' && (
        <div className="grid gap-1.5">
          <p className="flex justify-between gap-4 text-muted text-xs tabular-nums">
            <span>
              {formatCount(ended)} / {formatCount(ended + waiting)}
            </span>
            <span>
              {perSecond > 0 &&
                Number.isFinite(perSecond) &&
                t.rate(perSecond, formatDuration((waiting * 1000) / perSecond))}
            </span>
          </p>
          <progress className="meter" aria-label={t.rows} value={ended} max={ended + waiting} />
        </div>
      )}
      <RowGrid {...{ batch, rows, filter, heading }} onFilter={setFilter} actions={save} />
      {counts.has('unknown') && (
        <QuietNote Icon={CircleQuestionMark} warns>
          {t.unknownHint}
        </QuietNote>
      )}
    </div>
  );
}

/** Each row with all that it sent. */
function toTable({ batch, rows: states = {} }: BatchCall, rows: ShownRow[]) {
  const toCell = (value: unknown) =>
    typeof value === 'object' && value ? JSON.stringify(value) : ((value ?? null) as Cell);
  const column = (name: string, read: (row: ShownRow) => unknown) => ({
    name,
    cells: rows.map((row) => toCell(read(row))),
  });
  const sentBy = ({ row }: ShownRow) => states[row]?.input ?? argumentsOf(batch, row);
  return makeTable([
    ...[...new Set(rows.flatMap((row) => Object.keys(sentBy(row))))].map((key) =>
      column(key, (row) => sentBy(row)[key]),
    ),
    ...batch.context.map((name, at) => column(name, ({ cells }) => cells[batch.sent.length + at])),
    column('outcome', ({ status }) => status),
    column('error', ({ status, detail }) => (status === 'done' ? null : detail)),
  ]);
}
