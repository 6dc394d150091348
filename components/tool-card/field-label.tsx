import { memo, useState } from 'react';
import { useLocale } from '@/components/locale';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { fieldHelp, fieldLabel } from '@/lib/core/schema/read-schema';

/** A field's title. Its description shows on hover, and under it on a click or a tap. */
export const FieldLabel = memo(function FieldLabel({
  name,
  ...schema
}: Pick<FieldSchema, 'label' | 'title' | 'description'> & { name: string }) {
  const locale = useLocale();
  const [explains, setExplains] = useState(false);
  const label = fieldLabel(schema, name, locale);
  const help = fieldHelp(schema, locale);
  // A block of SQL says what it is.
  if (label === 'SQL') return <dt className="sr-only">{label}</dt>;
  if (!help) return <dt title={name}>{label}</dt>;
  return (
    <>
      <dt title={`${name}: ${help}`}>
        <button type="button" aria-expanded={explains} onClick={() => setExplains(!explains)}>
          {label}
        </button>
      </dt>
      {explains && <dd data-help>{help}</dd>}
    </>
  );
});
