import { Check, ShieldAlert, Undo2 } from 'lucide-react';
import { type KeyboardEvent, type SubmitEvent, use, useMemo, useState } from 'react';
import { flushSync } from 'react-dom';
import { useLocale, useMessages } from '@/components/locale';
import { ShowsRaw } from '@/components/tool-card/approval-slot';
import { RawJson } from '@/components/tool-card/raw-json';
import { Button, IconButton } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { useChat, useReply, useSendContext } from '@/components/use-chat';
import { approve, deny } from '@/lib/client/conversations/sending/decide';
import { earlierRuns } from '@/lib/client/conversations/sending/earlier-runs';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { readDraft, writeDraft } from '@/lib/client/storage/drafts';
import { approvalMessages } from '@/lib/core/i18n/messages/approval';
import { parseJson } from '@/lib/core/json/parse-json';
import type { CallPart } from '@/lib/core/reply/reply';
import { type Entry, toEntry } from '@/lib/core/schema/form/entry';
import { readForm } from '@/lib/core/schema/form/read-form';
import { withoutReferences } from '@/lib/core/schema/form/variants';
import { EarlierRuns } from './earlier-runs';
import { SchemaForm } from './form/schema-form';

const TOUCH_SIZE = 'pointer-coarse:h-11! pointer-coarse:min-w-11';

export default function ApprovalForm({ live, call }: { live: LiveReply; call: CallPart }) {
  const t = useMessages(approvalMessages);
  const context = useSendContext();
  const showsRaw = use(ShowsRaw);
  const busy = useReply(live, ({ status }) => status === 'streaming');
  const thread = useChat(({ threads }) => threads.get(live.record.conversationId));
  const runs = thread ? earlierRuns(thread, live.id).filter(({ name }) => name === call.name) : [];

  const rules = call.spec?.schema;
  const schema = useMemo(() => withoutReferences(rules ?? { type: 'object' }), [rules]);
  const draftName = `${live.record.conversationId}:${call.id}`;
  const [entry, setEntry] = useState(() =>
    toEntry(schema, parseJson(readDraft(draftName)) ?? call.input),
  );
  const change = (edit: Entry) => {
    setEntry(edit);
    writeDraft(draftName, JSON.stringify(readForm(schema, edit).value));
  };

  const reading = useMemo(() => readForm(schema, entry, rules), [schema, entry, rules]);
  const json = JSON.stringify(reading.value);
  const edited = json !== JSON.stringify(call.proposed);
  // The server has accepted what the model wrote, and may be more lenient than the schema.
  const faults = edited ? reading.faults : reading.unfinished;
  // A field that was only just added is not yet wrong for being empty.
  const [hasTried, setHasTried] = useState(false);
  const marked = hasTried ? faults : faults.filter(({ keyword }) => keyword !== 'required');

  const decide = (send: () => void) => {
    writeDraft(draftName, '');
    send();
  };

  const submit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (faults.length === 0) return decide(() => approve(live, call, reading.value, context));
    flushSync(() => setHasTried(true));
    const wrong = ':is(input, textarea, select, button)[aria-invalid="true"], p[role="alert"]';
    event.currentTarget.querySelector<HTMLElement>(wrong)?.focus();
  };

  return (
    <form onSubmit={submit} onKeyDown={ignoreEnterInFields} noValidate className="border-t">
      {call.caution && <Caution {...call.caution} />}
      {runs.length > 0 && <EarlierRuns runs={runs} />}
      <div className="px-4 py-3">
        <SchemaForm schema={schema} value={entry} faults={marked} onChange={change} />
      </div>
      {showsRaw && (
        <RawJson call={edited || call.corrected ? { ...call, corrected: json } : call} />
      )}
      {call.problem && (
        <ProblemNote role="alert" problem={call.problem} className="border-t bg-bad/4 p-4" />
      )}
      <div className="flex flex-wrap items-center justify-end gap-2 border-t bg-warn/4 px-4 py-3">
        <p role="status" className="min-w-40 flex-1 text-sm text-soft leading-5">
          {marked.length > 0 ? t.fixFirst : edited ? t.edited : t.hint}
        </p>
        <div className="flex gap-2">
          {edited && (
            <IconButton
              label={t.undoEdits}
              className={TOUCH_SIZE}
              onClick={() => change(toEntry(schema, call.proposed))}
            >
              <Undo2 />
            </IconButton>
          )}
          <Button
            disabled={busy}
            className={TOUCH_SIZE}
            onClick={() => decide(() => deny(live, call, context))}
          >
            {t.deny}
          </Button>
          <Button type="submit" variant="primary" disabled={busy} className={TOUCH_SIZE}>
            <Check />
            {t.approve}
          </Button>
        </div>
      </div>
    </form>
  );
}

/** A browser would take Enter in a date, a key or the search box as Approve. */
function ignoreEnterInFields(event: KeyboardEvent) {
  if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
}

function Caution({ message, detail }: NonNullable<CallPart['caution']>) {
  const locale = useLocale();
  return (
    <div
      role="note"
      data-caution
      className="flex gap-2.5 border-b bg-warn/12 px-4 py-3 text-sm leading-6"
    >
      <ShieldAlert className="mt-1 size-4 shrink-0 text-warn" />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">{message[locale]}</p>
        {detail && (
          <p className="mt-2 whitespace-pre-wrap rounded-lg border bg-surface px-3 py-2 font-mono text-xs leading-5">
            {detail}
          </p>
        )}
      </div>
    </div>
  );
}
