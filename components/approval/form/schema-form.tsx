import { useMessages } from '@/components/locale';
import { formMessages } from '@/lib/core/i18n/messages/approval';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { Entry } from '@/lib/core/schema/form/entry';
import type { FormFault } from '@/lib/core/schema/form/read-form';
import { Field } from './field';

interface SchemaFormProps {
  /** With no `$ref`: see `withoutReferences`. */
  schema: FieldSchema;
  /** Made by `toEntry`. `readForm` gives its JSON and its faults. */
  value: Entry;
  faults: FormFault[];
  onChange(value: Entry): void;
}

/** The fields for any JSON Schema. It holds no value of its own, so what it shows is `value`. */
export function SchemaForm({ schema, value, faults, onChange }: SchemaFormProps) {
  const t = useMessages(formMessages);
  return <Field {...{ schema, faults, onChange }} entry={value} label={t.values} path={[]} />;
}
