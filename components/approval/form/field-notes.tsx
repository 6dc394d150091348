import { useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { formMessages } from '@/lib/core/i18n/messages/approval';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { type Entry, isSet } from '@/lib/core/schema/form/entry';
import type { FormFault } from '@/lib/core/schema/form/read-form';
import { fieldHelp, optionLabel } from '@/lib/core/schema/read-schema';

/** About two lines on a phone. */
const FOLDS_FROM = 110;

interface FieldNotesProps {
  id: string;
  schema: FieldSchema;
  entry: Entry;
  fault?: FormFault;
}

/** Under a field: what is wrong, what applies while it is not set, and its description. */
export function FieldNotes({ id, schema, entry, fault }: FieldNotesProps) {
  const locale = useLocale();
  const t = useMessages(formMessages);
  const [unfolded, setUnfolded] = useState(false);
  const help = fieldHelp(schema, locale);
  const fallback = optionLabel(schema, String(schema.default), locale) ?? t.nameOf(schema.default);
  // A picker has no placeholder, and one that is half filled in holds no date.
  const isPicker = 'text' in entry && entry.picker;
  const absence = 'default' in schema ? t.defaultApplies(fallback) : isPicker && t.notSet;

  return (
    <div id={id} className="wrap-anywhere text-muted text-xs leading-5 empty:hidden">
      {fault && (
        <p role="alert" tabIndex={-1} className="text-bad">
          {t.fault(fault.keyword, fault.rule)}
        </p>
      )}
      {!isSet(entry) && absence && <p className="font-medium text-soft">{absence}</p>}
      {help && help.length < FOLDS_FROM && <p>{help}</p>}
      {help.length >= FOLDS_FROM && (
        <button
          type="button"
          aria-expanded={unfolded}
          className="block pointer-coarse:min-h-11 text-left hover:text-ink"
          onClick={() => setUnfolded(!unfolded)}
        >
          <span className={unfolded ? undefined : 'line-clamp-2'}>{help}</span>
        </button>
      )}
    </div>
  );
}
