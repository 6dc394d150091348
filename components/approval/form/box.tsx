import type { ChangeEvent } from 'react';
import { useMessages } from '@/components/locale';
import { GrowingTextarea } from '@/components/ui/growing-textarea';
import { formMessages } from '@/lib/core/i18n/messages/approval';
import type { BoxEntry } from '@/lib/core/schema/form/entry';
import { type ControlProps, type FieldProps, TOUCH_HEIGHT } from './field-props';

/** Text, a number or a date. It keeps what was typed, and is not set while it is empty. */
export function Box({
  entry,
  path,
  control,
  schema,
  onChange,
}: FieldProps<BoxEntry> & { control: ControlProps }) {
  const t = useMessages(formMessages);
  const name = path.join('.');
  const shared = {
    ...control,
    name,
    value: entry.text,
    className: `input ${TOUCH_HEIGHT} block py-1.25 tabular-nums leading-6 pointer-coarse:py-2.25`,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      onChange({ ...entry, text: target.value }),
  };

  if (entry.picker) {
    return (
      <>
        <input type={entry.picker} {...shared} />
        <span hidden data-field={name}>
          {entry.text}
        </span>
      </>
    );
  }
  return (
    <GrowingTextarea
      {...shared}
      {...(schema.contentMediaType === 'application/sql' && {
        className: `${shared.className} font-mono`,
        spellCheck: false,
      })}
      data-field={name}
      placeholder={t.notSet}
      autoCapitalize="none"
      onKeyDown={(event) =>
        entry.kind === 'number' && event.key === 'Enter' && event.preventDefault()
      }
    />
  );
}
