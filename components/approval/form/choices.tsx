import { useId } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { formMessages } from '@/lib/core/i18n/messages/approval';
import { type ChoiceEntry, shapeOf } from '@/lib/core/schema/form/entry';
import { optionLabel } from '@/lib/core/schema/read-schema';
import { type ControlProps, type FieldProps, TOUCH_HEIGHT } from './field-props';

const MAX_CHIPS = 6;

type ChoicesProps = FieldProps<ChoiceEntry> & { control: ControlProps; optional: boolean };

/** An enum or a boolean. A checkbox has no way to tell "no" from "not set". */
export function Choices({ schema, entry, path, control, optional, onChange }: ChoicesProps) {
  const locale = useLocale();
  const t = useMessages(formMessages);
  const name = useId();
  const shape = shapeOf(schema, entry);
  const values = shape.enum ?? (entry.value === undefined ? [] : [entry.value]);
  const isLong = values.length > MAX_CHIPS;
  const offersNone = optional || (isLong && entry.value === undefined);
  const options = [...(offersNone ? [undefined] : []), ...values].map((value) => ({
    key: JSON.stringify(value) ?? '',
    text:
      value === undefined
        ? t.notSet
        : (optionLabel(shape, String(value), locale) ?? t.nameOf(value)),
    choose: () => onChange({ ...entry, value }),
  }));
  const chosen = JSON.stringify(entry.value) ?? '';

  if (isLong) {
    return (
      <select
        {...control}
        name={path.join('.')}
        value={chosen}
        onChange={({ target }) => options[target.selectedIndex]?.choose()}
        className={`input ${TOUCH_HEIGHT} block`}
      >
        {options.map(({ key, text }) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    );
  }
  return (
    <div role="radiogroup" {...control} className="flex flex-wrap gap-1.5 pointer-coarse:py-0 py-1">
      {options.map(({ key, text, choose }) => (
        <label
          key={key}
          data-chosen={key === chosen ? (key ? 'yes' : 'partly') : undefined}
          className="chip wrap-anywhere relative pointer-coarse:min-h-11 pointer-coarse:min-w-14 justify-center pointer-coarse:px-3.5 outline-accent outline-offset-2 has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            checked={key === chosen}
            onChange={choose}
            className="absolute -inset-px size-[calc(100%+2px)] cursor-pointer opacity-0"
          />
          {text}
        </label>
      ))}
    </div>
  );
}
