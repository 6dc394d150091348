import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { Button, IconButton } from '@/components/ui/button';
import { approvalMessages } from '@/lib/core/i18n/messages/approval';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { fieldLabel, fieldOrder, propertySchema, withoutNull } from '@/lib/core/schema/read-schema';
import type { FieldProps, LabelledProps } from './field-props';
import { ScalarField } from './scalar-field';

/** A longer list is edited as JSON. */
const MAX_EDITABLE_ROWS = 30;

function kindOf({ type }: FieldSchema, value: unknown): string | undefined {
  if (Array.isArray(value)) return 'array';
  if (typeof value === 'object' && value !== null) return 'object';
  return (
    [type].flat().find((name) => name !== 'null') ?? (value == null ? undefined : typeof value)
  );
}

/** An object's fields, in the card's own order. The optional ones that it lacks are a click away. */
export function FieldGroup({ schema, value, path, faults, onChange }: FieldProps) {
  const locale = useLocale();
  const t = useMessages(approvalMessages);
  const object = (value ?? {}) as Record<string, unknown>;
  const [keys, setKeys] = useState(() => fieldOrder(schema, Object.keys(object)));
  const unused = Object.keys(schema.properties ?? {}).filter((key) => !keys.includes(key));

  const change = (key: string, next: unknown) => {
    const entries = Object.entries({ ...object, [key]: next });
    onChange(Object.fromEntries(entries.filter(([, field]) => field !== undefined)));
  };

  return (
    <>
      <dl className="fields">
        {keys.map((key) => {
          const property = propertySchema(schema, key);
          const label = fieldLabel(property, key, locale);
          const field = Object.hasOwn(object, key) ? object[key] : undefined;
          return (
            <div key={key} data-kind={kindOf(property, field)} className="py-1!">
              <dt title={property.description ?? key} className="py-2!">
                {label}
              </dt>
              <dd>
                <Field
                  {...{ label, faults }}
                  schema={property}
                  value={field}
                  path={[...path, key]}
                  onChange={(next) => change(key, next)}
                />
              </dd>
            </div>
          );
        })}
      </dl>
      {unused.length > 0 && (
        <Button
          variant="ghost"
          className="-ml-2 px-2!"
          onClick={() => setKeys([...keys, ...unused])}
        >
          <Plus />
          {t.optionalFields(unused.length)}
        </Button>
      )}
    </>
  );
}

function Field(props: LabelledProps) {
  const { schema, value, path, faults } = props;
  const t = useMessages(approvalMessages);
  // Chosen once: half-typed JSON must not turn its own editor into another.
  const [kind] = useState(() => {
    const first = kindOf(schema, value);
    return Array.isArray(value) && value.length > MAX_EDITABLE_ROWS ? 'json' : first;
  });
  const fault = faults.find((one) => one.path === path.join('/'));

  return (
    <>
      {kind === 'object' && (
        <div className="rounded-xl border bg-sunken/60 px-3 py-1">
          <FieldGroup {...props} />
        </div>
      )}
      {kind === 'array' && <FieldList {...props} value={Array.isArray(value) ? value : []} />}
      {kind !== 'object' && kind !== 'array' && (
        <ScalarField {...props} kind={kind} invalid={!!fault} />
      )}
      {fault && (
        <p role="alert" className="pt-1 text-bad text-xs leading-5">
          {t.fault(fault.keyword, fault.rule)}
        </p>
      )}
    </>
  );
}

function FieldList({
  schema,
  value: items,
  path,
  faults,
  label,
  onChange,
}: LabelledProps<unknown[]>) {
  const t = useMessages(approvalMessages);
  const itemSchema = withoutNull(schema.items);
  // A row keeps what was typed in it when one above it is removed.
  const [rowIds, setRowIds] = useState(() => items.map((_, index) => index));

  const add = () => {
    setRowIds([...rowIds, (rowIds.at(-1) ?? 0) + 1]);
    const kind = kindOf(itemSchema, items[0]);
    onChange([...items, kind === 'object' ? {} : kind === 'array' ? [] : null]);
  };
  const remove = (index: number) => {
    setRowIds(rowIds.toSpliced(index, 1));
    onChange(items.toSpliced(index, 1));
  };

  return (
    <div className="grid gap-1.5">
      {items.map((item, index) => (
        <div key={rowIds[index]} className="flex gap-1">
          <div className="min-w-0 flex-1">
            <Field
              label={`${label} ${index + 1}`}
              schema={itemSchema}
              value={item}
              path={[...path, String(index)]}
              faults={faults}
              onChange={(next) => onChange(items.with(index, next ?? null))}
            />
          </div>
          <IconButton
            label={t.remove(`${label} ${index + 1}`)}
            className={typeof item === 'object' && item ? 'mt-1.5' : 'mt-0.5'}
            onClick={() => remove(index)}
          >
            <X />
          </IconButton>
        </div>
      ))}
      <Button variant="ghost" className="-ml-2 w-fit px-2!" onClick={add}>
        <Plus />
        {t.addRow}
      </Button>
    </div>
  );
}
