import { Check, TriangleAlert } from 'lucide-react';
import {
  type ReactNode,
  type RefObject,
  useDeferredValue,
  useEffect,
  useMemo,
  useState,
} from 'react';
import { RowGrid } from '@/components/batch/row-grid';
import { useLocale, useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { QuietNote } from '@/components/ui/quiet-note';
import { useDraft } from '@/components/ui/use-draft';
import {
  type BatchDraft,
  findRowFaults,
  formRows,
  mayRun,
  tickKey,
  toChoice,
} from '@/lib/client/batch/choose-rows';
import { filterShown } from '@/lib/client/batch/shown-rows';
import { localize } from '@/lib/core/i18n/locale';
import { formMessages } from '@/lib/core/i18n/messages/approval';
import { batchMessages } from '@/lib/core/i18n/messages/batch';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import type { JsonObject } from '@/lib/core/json/parse-json';
import { parseJson } from '@/lib/core/json/parse-json';
import {
  argumentsOf,
  type Batch,
  type RowChoice,
  withEditedColumns,
} from '@/lib/core/protocol/batch';
import type { CallPart } from '@/lib/core/reply/reply';
import { FormFooter } from './form-footer';
import { PartForm } from './part-form';

const NO_ROWS = {};

interface BatchFormProps {
  call: CallPart;
  conversationId: string;
  busy?: boolean;
  /** It has been approved before, so there is no trying a row first. */
  isSequel?: boolean;
  /** Kept at what would run. */
  chosen?: RefObject<RowChoice | undefined>;
  onRun(choice: RowChoice): void;
  /** The button that declines. */
  children: ReactNode;
}

/** Every row that would be sent, to tick and edit. What is changed outlasts a reload. */
export function BatchForm({
  call,
  conversationId,
  busy,
  isSequel,
  chosen,
  onRun,
  children,
}: BatchFormProps) {
  const locale = useLocale();
  const t = useMessages(batchMessages);
  const { fault: explain } = useMessages(formMessages);
  const { close } = useMessages(commonMessages);
  const [planned, states] = [call.batch as Batch, call.rows ?? NO_ROWS];
  const [saved, save] = useDraft(`${conversationId}:${planned.id}`);
  const [draft, setDraft] = useState<BatchDraft>(() => Object(parseJson(saved)));
  const change = (part: BatchDraft) => {
    setDraft({ ...draft, ...part });
    save(JSON.stringify({ ...draft, ...part }));
  };
  const [editing, setEditing] = useState<{ row: number; path: string; from: Element | null }>();
  const [filter, setFilter] = useState('');

  const { edits, shared } = draft;
  const batch = useMemo(() => {
    const inputs = Object.keys(edits ?? {}).map((row): [string, JsonObject] => [
      row,
      argumentsOf(planned, Number(row), { edits, shared }),
    ]);
    return withEditedColumns(planned, inputs, { shared });
  }, [planned, edits, shared]);
  const faults = useMemo(
    () =>
      findRowFaults(
        batch,
        { edits, shared },
        ({ path, keyword, rule }) => `${path}: ${explain(keyword, rule)}`,
      ),
    [batch, edits, shared, explain],
  );
  const all = useMemo(() => formRows(batch, states, draft, faults), [batch, states, draft, faults]);
  const applied = useDeferredValue(filter);
  const rows = useMemo(() => filterShown(all, applied, t.states), [all, applied, t]);
  const readyIn = (some: typeof all) =>
    some.flatMap(({ row, status }) => (status === 'ready' ? row : []));
  const [ready, readyShown] = [readyIn(all), readyIn(rows)];
  const choose = (some: number[]) => toChoice(some, states, draft);
  useEffect(() => {
    if (chosen) chosen.current = ready.length > 0 ? choose(ready) : undefined;
  });

  const ownKeys = planned.sent.map((path) =>
    path in (batch.tool.schema.properties ?? {}) ? path : (path.split('.')[0] ?? ''),
  );
  const sharedKeys = Object.keys({ ...batch.tool.schema.properties, ...batch.input.shared }).filter(
    (key) => key in batch.input.shared || !ownKeys.includes(key),
  );
  const wholeOf = (row: number) => ({
    schema: batch.tool.schema,
    input: argumentsOf(batch, row, draft),
  });
  const stopEditing = () => {
    (editing?.from as HTMLElement | null)?.focus();
    setEditing(undefined);
  };

  return (
    <>
      <div className="grid grid-cols-1 gap-3 px-4 py-3">
        {sharedKeys.length > 0 && (
          <section aria-label={t.forEveryRow}>
            <p className="mb-2 font-medium text-muted text-xs">{t.forEveryRow}</p>
            <PartForm
              whole={wholeOf(ready[0] ?? 0)}
              keys={sharedKeys}
              start={shared ?? batch.input.shared}
              onChange={(value) => change({ shared: value })}
            />
          </section>
        )}
        <RowGrid
          {...{ batch, rows, filter }}
          onFilter={setFilter}
          heading={<span className="font-medium">{localize(batch.tool.title, locale)}</span>}
          ticking={{
            canEdit: ({ row }) => mayRun(states, row),
            canTick: ({ row }) => mayRun(states, row) && !faults[row],
            onTick: (some, isOn) =>
              change({
                ticks: {
                  ...draft.ticks,
                  ...Object.fromEntries(some.map((row) => [tickKey(states, row), isOn])),
                },
              }),
            onEdit: (row, path) => setEditing({ row, path, from: document.activeElement }),
          }}
        />
        {editing && (
          <section
            key={`${editing.row} ${editing.path}`}
            aria-label={t.editing(editing.row + 1)}
            className="rounded-xl border bg-sunken/60 px-3 pb-3"
          >
            <div className="-mr-1.5 flex min-h-11 items-center justify-between">
              <p className="font-medium text-sm">{t.editing(editing.row + 1)}</p>
              <Button variant="ghost" onClick={stopEditing}>
                {close}
              </Button>
            </div>
            <PartForm
              whole={wholeOf(editing.row)}
              keys={ownKeys}
              start={edits?.[editing.row] ?? batch.input.rows[editing.row]?.own}
              focus={editing.path}
              onChange={(value) => change({ edits: { ...edits, [editing.row]: value } })}
            />
          </section>
        )}
        {batch.incomplete && (
          <QuietNote Icon={TriangleAlert} warns>
            {t.fromPartial}
          </QuietNote>
        )}
      </div>
      {call.problem && !isSequel && (
        <ProblemNote role="alert" problem={call.problem} className="border-t bg-bad/4 p-4" />
      )}
      <FormFooter
        status={
          t.willRun(ready.length, all.length) +
          (readyShown.length < ready.length ? t.hidden(ready.length - readyShown.length) : '')
        }
      >
        {children}
        {!isSequel && ready.length > 1 && (
          <Button
            disabled={busy || readyShown.length === 0}
            onClick={(event) =>
              event.detail < 2 && onRun({ ...choose(readyShown.slice(0, 1)), isTrial: true })
            }
          >
            {t.tryOne}
          </Button>
        )}
        <Button
          type="submit"
          variant="primary"
          disabled={busy || ready.length === 0}
          onClick={(event) => event.detail < 2 && onRun(choose(ready))}
        >
          <Check />
          {t.approve(ready.length)}
        </Button>
      </FormFooter>
    </>
  );
}
