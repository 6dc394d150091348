import { useEffect, useMemo, useRef, useState } from 'react';
import type { JsonObject } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { toEntry } from '@/lib/core/schema/form/entry';
import { readForm } from '@/lib/core/schema/form/read-form';
import { withoutReferences } from '@/lib/core/schema/form/variants';
import { findFaults } from '@/lib/core/schema/validate';
import { SchemaForm } from './form/schema-form';

interface PartFormProps {
  /** A whole call that these fields are part of, by which they are judged. */
  whole: { schema: FieldSchema; input: JsonObject };
  keys: string[];
  start?: JsonObject;
  /** The path of the field that takes the focus. */
  focus?: string;
  onChange(value: JsonObject): void;
}

/** The form for some of a tool's arguments. */
export function PartForm({ whole, keys, start = {}, focus, onChange }: PartFormProps) {
  const names = keys.join('\n');
  const schema = useMemo((): FieldSchema => {
    const { properties = {}, required = [] } = withoutReferences(whole.schema);
    const own = names.split('\n');
    return {
      type: 'object',
      properties: Object.fromEntries(own.map((key) => [key, properties[key] ?? {}])),
      required: required.filter((key) => own.includes(key)),
    };
  }, [whole.schema, names]);
  const [entry, setEntry] = useState(() => toEntry(schema, start));
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const field =
      focus &&
      (ref.current?.querySelector(`[name="${CSS.escape(focus)}"]`) ??
        ref.current?.querySelector('input, textarea, select'));
    if (field instanceof HTMLElement) field.focus();
  }, [focus]);

  return (
    <div ref={ref}>
      <SchemaForm
        schema={schema}
        value={entry}
        faults={[
          ...readForm(schema, entry).unfinished,
          ...findFaults(whole.schema, whole.input),
        ].filter(({ path }) => path)}
        onChange={(edit) => {
          setEntry(edit);
          onChange(Object(readForm(schema, edit).value));
        }}
      />
    </div>
  );
}
