import { type ComponentType, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useLocale, useMessages } from '@/components/locale';
import { formMessages } from '@/lib/core/i18n/messages/approval';
import { addRow, type Row, type RowsEntry, rowSchema, shapeOf } from '@/lib/core/schema/form/entry';
import { takesOwnKeys } from '@/lib/core/schema/form/variants';
import { fieldLabel, fieldOrder, propertySchema } from '@/lib/core/schema/read-schema';
import { AddButton } from './add-button';
import { FieldPicker } from './field-picker';
import { type FieldProps, type Removable, TOUCH_HEIGHT } from './field-props';

const FIRST_ROWS = 30;
const COLUMNS = 'grid grid-cols-1 gap-x-4 @lg:grid-cols-[clamp(6rem,26%,11rem)_minmax(0,1fr)]';

type RowsProps = FieldProps<RowsEntry> & {
  rows: Row[];
  /** Passed in, because a field holds rows and rows hold fields. */
  Field: ComponentType<FieldProps & Removable>;
};

function useRows({ schema, entry, rows, path, faults, onChange }: RowsProps) {
  const ref = useRef<HTMLDivElement>(null);
  const shape = shapeOf(schema, entry);
  const change = (next: Row[]) => onChange({ ...entry, rows: next });
  const focus = (selector: string) => ref.current?.querySelector<HTMLElement>(selector)?.focus();
  const edit = (row: Row, changes: Partial<Row>) =>
    change(rows.map((one) => (one === row ? { ...row, ...changes } : one)));

  return {
    ref,
    shape,
    edit,
    add(field?: Pick<Row, 'key' | 'ownKey'>) {
      const next = addRow(shape, rows, field);
      flushSync(() => change(next));
      focus(
        `:scope > [data-row="${next.at(-1)?.id}"] :is(input, textarea, select, [aria-expanded])`,
      );
    },
    remove(row: Row) {
      change(rows.filter((one) => one !== row));
      focus(':scope > button:last-of-type');
    },
    propsOf: (row: Row, index: number) => ({
      faults,
      schema: rowSchema(shape, row, index),
      entry: row.entry,
      path: [...path, row.key ?? index],
      onChange: (next: Row['entry']) => edit(row, { entry: next }),
    }),
  };
}

export function ListRows(props: RowsProps) {
  const { rows, label, path, faults, Field } = props;
  const t = useMessages(formMessages);
  const { ref, add, remove, propsOf } = useRows(props);
  const [unfolded, setUnfolded] = useState(rows.length <= FIRST_ROWS);
  const holdsFault = faults.some((fault) => fault.path.startsWith(`${path.join('/')}/`));
  const shown = unfolded || holdsFault ? rows : rows.slice(0, FIRST_ROWS);

  return (
    <div ref={ref} className="grid grid-cols-1 gap-1.5">
      {shown.map((row, index) => (
        <div key={row.id} data-row={row.id}>
          <Field
            {...propsOf(row, index)}
            label={`${label} ${index + 1}`}
            onRemove={() => remove(row)}
          />
        </div>
      ))}
      {shown.length < rows.length ? (
        <AddButton onClick={() => setUnfolded(true)}>
          {t.showMore(rows.length - shown.length)}
        </AddButton>
      ) : (
        <AddButton
          aria-label={t.addTo(label)}
          onClick={() => {
            setUnfolded(true);
            add();
          }}
        >
          {t.addItem}
        </AddButton>
      )}
    </div>
  );
}

/** An object's fields, in the card's own order. */
export function GroupRows(props: RowsProps) {
  const { rows, label, path, faults, Field } = props;
  const locale = useLocale();
  const t = useMessages(formMessages);
  const { ref, shape, add, edit, remove, propsOf } = useRows(props);
  const labelOf = (key: string) => fieldLabel(propertySchema(shape, key), key, locale);
  const named = new Map(rows.flatMap((row) => (row.ownKey ? [] : [[row.key ?? '', row] as const])));
  const unused = Object.keys(shape.properties ?? {}).filter((key) => !named.has(key));
  // A schema can require one field only because of another.
  const wanted = unused.filter((key) =>
    faults.some((one) => one.path === [...path, key].join('/')),
  );

  return (
    <div ref={ref} className="@container grid grid-cols-1 gap-3">
      {fieldOrder(shape, named.keys()).map((key) => {
        const row = named.get(key);
        return (
          row && (
            <div key={row.id} data-row={row.id} className={`${COLUMNS} gap-y-1`}>
              <span
                title={key}
                className="wrap-anywhere @lg:pt-2 font-medium text-sm text-soft leading-5"
              >
                {labelOf(key)}
              </span>
              <Field
                {...propsOf(row, 0)}
                label={labelOf(key)}
                optional={!shape.required?.includes(key)}
              />
            </div>
          )
        );
      })}
      {rows
        .filter((row) => row.ownKey)
        .map((row, index) => (
          <div key={row.id} data-row={row.id} className={`${COLUMNS} items-start gap-y-1`}>
            <input
              aria-label={t.keyOf(label, index + 1)}
              placeholder={t.key}
              autoCapitalize="none"
              value={row.key}
              onChange={({ target }) => edit(row, { key: target.value })}
              className={`input ${TOUCH_HEIGHT} font-medium @max-lg:w-2/3`}
            />
            <Field {...propsOf(row, 0)} label={row.key || t.value} onRemove={() => remove(row)} />
          </div>
        ))}
      {wanted.map((key) => (
        <p key={key} role="alert" tabIndex={-1} className="text-bad text-xs">
          {t.alsoNeeded(labelOf(key))}
        </p>
      ))}
      {unused.length > 0 && (
        <FieldPicker shape={shape} keys={unused} onPick={(key) => add({ key })} />
      )}
      {takesOwnKeys(shape) && (
        <AddButton aria-label={t.addTo(label)} onClick={() => add({ key: '', ownKey: true })}>
          {t.addEntry}
        </AddButton>
      )}
    </div>
  );
}
