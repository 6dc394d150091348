import { type KeyboardEvent, type SubmitEvent, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { readDraft, writeDraft } from '@/lib/client/storage/drafts';
import { parseJson } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { type Entry, toEntry } from '@/lib/core/schema/form/entry';
import { readForm } from '@/lib/core/schema/form/read-form';
import { withoutReferences } from '@/lib/core/schema/form/variants';

interface FormOptions {
  rules?: FieldSchema;
  /** The first value, from the draft if there is one. */
  start(draft: unknown): unknown;
  /** What is typed is kept under this name, and so outlives a reload. */
  draftName: string;
  /** A value that the server has accepted, and it may be more lenient than the schema. */
  accepted?: unknown;
  onSubmit(value: unknown): void;
}

/** The state behind a `SchemaForm`: `fields` are its props, and `form` those of the form around it. */
export function useSchemaForm({ rules, start, draftName, accepted, onSubmit }: FormOptions) {
  const schema = useMemo(() => withoutReferences(rules ?? { type: 'object' }), [rules]);
  const [entry, setEntry] = useState<Entry>(() => {
    const draft = parseJson(readDraft(draftName));
    return Array.isArray(draft) ? draft[0] : toEntry(schema, start(draft));
  });
  const onChange = (edit: Entry) => {
    setEntry(edit);
    // An empty row has no value, so the draft is what is on screen. The list tells it from arguments.
    writeDraft(draftName, JSON.stringify([edit]));
  };

  const reading = useMemo(() => readForm(schema, entry, rules), [schema, entry, rules]);
  const json = JSON.stringify(reading.value);
  const edited = json !== JSON.stringify(accepted);
  const faults = edited ? reading.faults : reading.unfinished;
  // A field that was only just added is not yet wrong for being empty.
  const [hasTried, setHasTried] = useState(false);
  const marked = hasTried ? faults : faults.filter(({ keyword }) => keyword !== 'required');

  const ref = useRef<HTMLFormElement>(null);
  /** Whether it can be sent. If not, the focus goes to what is wrong. */
  function check() {
    if (faults.length === 0) return true;
    flushSync(() => setHasTried(true));
    const wrong = ':is(input, textarea, select, button)[aria-invalid="true"], p[role="alert"]';
    ref.current?.querySelector<HTMLElement>(wrong)?.focus();
    return false;
  }
  const submit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (check()) onSubmit(reading.value);
  };

  return {
    check,
    value: reading.value,
    form: { ref, onSubmit: submit, onKeyDown: ignoreEnterInFields, noValidate: true },
    fields: { schema, value: entry, faults: marked, onChange },
    json,
    edited,
    undoEdits: () => onChange(toEntry(schema, accepted)),
  };
}

/** A browser would submit on Enter in a date, a key or the search box. */
function ignoreEnterInFields(event: KeyboardEvent) {
  if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
}
