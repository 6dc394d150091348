import { useId, useState } from 'react';
import { useLocale } from '@/components/locale';
import { GrowingTextarea } from '@/components/ui/growing-textarea';
import { optionLabel } from '@/lib/core/schema/read-schema';
import type { LabelledProps } from './field-props';

const MAX_CHIPS = 6;

/** The browser's pickers write exactly these forms, so a value keeps the one that it came in. */
const PICKERS = [
  ['date', /^\d{4}-\d\d-\d\d$/],
  ['datetime-local', /^\d{4}-\d\d-\d\dT\d\d:\d\d$/],
] as const;

type ScalarFieldProps = LabelledProps & { kind?: string; invalid: boolean };

export function ScalarField(props: ScalarFieldProps) {
  const { schema, kind, label, value, path, onChange } = props;
  const [picker] = useState(
    () => PICKERS.find(([, form]) => typeof value === 'string' && form.test(value))?.[0],
  );
  if (schema.enum) return <Choices {...props} />;
  if (picker) return <DateField {...props} type={picker} />;
  if (kind !== 'boolean') return <TextField {...props} />;
  return (
    <input
      type="checkbox"
      aria-label={label}
      data-field={path.join('.')}
      checked={value === true}
      onChange={({ target }) => onChange(target.checked)}
      className="mt-2.5 block size-4"
    />
  );
}

function DateField({
  type,
  label,
  value,
  path,
  invalid,
  onChange,
}: ScalarFieldProps & { type: string }) {
  return (
    <>
      <input
        type={type}
        aria-label={label}
        aria-invalid={invalid}
        name={path.join('.')}
        defaultValue={String(value ?? '')}
        onChange={({ target }) => onChange(target.value || undefined)}
        className="input block h-9.5 tabular-nums"
      />
      <span hidden data-field={path.join('.')}>
        {String(value ?? '')}
      </span>
    </>
  );
}

/** Text that isn't the JSON that it should be stays text, and the schema then finds fault with it. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function TextField({ kind, label, value, path, invalid, onChange }: ScalarFieldProps) {
  const isText = kind === 'string' || kind === undefined;
  const isNumber = kind === 'number' || kind === 'integer';
  const [text, setText] = useState(() => {
    if (value == null) return '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  });
  return (
    <GrowingTextarea
      aria-label={label}
      aria-invalid={invalid}
      name={path.join('.')}
      data-field={path.join('.')}
      value={text}
      onKeyDown={(event) => isNumber && event.key === 'Enter' && event.preventDefault()}
      onChange={({ target: { value: typed } }) => {
        setText(typed);
        // Chinese keyboards write full-width digits.
        const plain = isNumber ? typed.normalize('NFKC') : typed;
        onChange(typed === '' ? undefined : isText ? typed : parse(plain));
      }}
      className="input block py-1.5 tabular-nums leading-6"
    />
  );
}

function Choices({ schema, label, value, path, invalid, onChange }: ScalarFieldProps) {
  const locale = useLocale();
  const name = useId();
  const options: unknown[] = (schema.enum ?? []).filter((option) => option !== null);
  const nameOf = (option: unknown) => optionLabel(schema, String(option), locale) ?? String(option);

  if (options.length > MAX_CHIPS) {
    return (
      <select
        aria-label={label}
        aria-invalid={invalid}
        name={path.join('.')}
        value={options.indexOf(value)}
        onChange={({ target }) => onChange(options[Number(target.value)])}
        className="input h-9"
      >
        <option value={-1}>–</option>
        {options.map((option, index) => (
          <option key={String(option)} value={index}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    );
  }
  return (
    <div role="radiogroup" aria-label={label} className="flex flex-wrap gap-1.5 py-1">
      {options.map((option) => (
        <label
          key={String(option)}
          data-chosen={option === value ? 'yes' : undefined}
          className="chip relative outline-accent outline-offset-2 has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          {nameOf(option)}
        </label>
      ))}
    </div>
  );
}
