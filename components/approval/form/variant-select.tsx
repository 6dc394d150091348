import { useMessages } from '@/components/locale';
import { formMessages } from '@/lib/core/i18n/messages/approval';
import { startEntry } from '@/lib/core/schema/form/entry';
import { readForm } from '@/lib/core/schema/form/read-form';
import { declares, type Variant, variantsOf } from '@/lib/core/schema/form/variants';
import { type FieldProps, TOUCH_HEIGHT } from './field-props';

const MAX_NAMED = 3;

/** Picks which of a union's shapes is filled in. */
export function VariantSelect({ schema, entry, label, onChange }: FieldProps) {
  const t = useMessages(formMessages);
  const variants = variantsOf(schema);

  function nameOf({ kind, schema: shape }: Variant) {
    const { properties = {}, required = [] } = shape;
    // What the choices all inherit doesn't tell them apart.
    const others = variants
      .filter((other) => other.kind === kind && other.schema !== shape)
      .map((other) => other.schema);
    const title = others.some((other) => other.title === shape.title) ? undefined : shape.title;
    const keys = [...new Set([...required, ...Object.keys(properties)])];
    const ownKeys = keys.filter((key) => !others.every((other) => declares(other, key)));
    const tags = keys.flatMap((key) => {
      const values = variantsOf(properties[key] ?? {})[0]?.schema.enum;
      return values?.length === 1 ? values : [];
    });
    const values = shape.enum ?? (tags.length > 0 ? tags : ownKeys[0] ? ownKeys : required);
    const listed = values.slice(0, MAX_NAMED).map(t.nameOf).join(', ');
    const more = values.length > MAX_NAMED ? '…' : '';
    if (kind === 'choice' || tags.length > 0) return title ?? listed + more;
    const hint = others.length === 0 ? undefined : (title ?? shape.format ?? listed + more);
    return [t.kinds[kind], hint].filter(Boolean).join(' · ');
  }

  return (
    <select
      aria-label={t.kindOf(label)}
      value={entry.kind === 'blank' ? -1 : entry.variant}
      onChange={({ target }) =>
        onChange(startEntry(schema, Number(target.value), readForm(schema, entry).value))
      }
      className={`${TOUCH_HEIGHT} field-sizing-content block w-fit min-w-11 max-w-48 truncate rounded-lg bg-transparent px-1 text-base text-muted hover:text-ink md:text-xs`}
    >
      {(entry.kind === 'blank' || entry.variant < 0) && (
        <option value={-1} disabled>
          {t.chooseKind}
        </option>
      )}
      {variants.map((variant, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a variant is known by its place.
        <option key={index} value={index} className="bg-surface">
          {nameOf(variant)}
        </option>
      ))}
    </select>
  );
}
