import { clsx } from 'clsx';
import { Plus, X } from 'lucide-react';
import { useId } from 'react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { formMessages } from '@/lib/core/i18n/messages/approval';
import { isSet, startEntry, toEntry, unsetEntry } from '@/lib/core/schema/form/entry';
import { blanksOf, variantsOf } from '@/lib/core/schema/form/variants';
import { Box } from './box';
import { Choices } from './choices';
import { FieldNotes } from './field-notes';
import { type FieldProps, type Removable, TOUCH_HEIGHT } from './field-props';
import { GroupRows, ListRows } from './rows';
import { VariantSelect } from './variant-select';

const PLACEHOLDER = `${TOUCH_HEIGHT} flex w-full items-center gap-1.5 rounded-lg border border-line-strong px-2.5 text-sm aria-invalid:border-bad`;

/** One value: its editor, the ways to make it null, empty or not set, and what is said about it. */
export function Field({ optional = false, onRemove, ...props }: FieldProps & Removable) {
  const { schema, entry, label, path, faults, onChange } = props;
  const t = useMessages(formMessages);
  const notesId = useId();
  const fault = faults.find((one) => one.path === path.join('/'));
  const control = { 'aria-label': label, 'aria-invalid': !!fault, 'aria-describedby': notesId };
  const isRoot = path.length === 0;
  const unset = () => onChange(unsetEntry(schema, Math.max(entry.variant, 0)));

  const blank = entry.kind === 'blank' ? entry.value : undefined;
  const blanks = isRoot ? [] : blanksOf(schema).filter((one) => one === null || !isSet(entry));
  // A choice has "Not set" among its options, and a box can simply be emptied.
  const isStuck = entry.kind === 'blank' || entry.variant < 0 || ('text' in entry && entry.picker);
  const clears = isSet(entry) && (isStuck || (optional && entry.kind !== 'choice'));

  function editor() {
    if (entry.kind === 'blank') {
      return (
        <button
          type="button"
          {...control}
          aria-label={`${label}: ${t.nameOf(entry.value)}`}
          className={`${PLACEHOLDER} bg-fill`}
          onClick={unset}
        >
          <span data-field={path.join('.')} className="text-soft italic">
            {t.nameOf(entry.value)}
          </span>
        </button>
      );
    }
    if (entry.kind === 'choice') return <Choices {...props} {...{ entry, control, optional }} />;
    if ('text' in entry) return <Box {...props} {...{ entry, control }} />;
    if (!entry.rows) {
      return (
        <button
          type="button"
          {...control}
          aria-label={t.set(label)}
          className={`${PLACEHOLDER} justify-between border-dashed text-muted hover:bg-fill`}
          onClick={() => onChange(startEntry(schema, entry.variant))}
        >
          {t.notSet}
          <Plus className="size-4" />
        </button>
      );
    }
    const Rows = entry.kind === 'list' ? ListRows : GroupRows;
    return <Rows {...props} entry={entry} rows={entry.rows} Field={Field} />;
  }

  const isUnion = variantsOf(schema).length > 1;
  const holdsRows = 'rows' in entry && entry.rows !== undefined;
  const actions = (
    <>
      {blanks.map(
        (one) =>
          one !== blank && (
            <button
              key={String(one)}
              type="button"
              aria-label={t.setTo(label, t.nameOf(one))}
              className={`${TOUCH_HEIGHT} min-w-11 shrink-0 rounded-lg px-2 text-muted text-xs hover:bg-fill hover:text-ink`}
              onClick={() => onChange(toEntry(schema, one))}
            >
              {t.nameOf(one)}
            </button>
          ),
      )}
      {(onRemove || clears) && (
        <IconButton
          label={onRemove ? t.remove(label) : t.clear(label)}
          className="size-9! pointer-coarse:size-11!"
          onClick={onRemove ?? unset}
        >
          <X />
        </IconButton>
      )}
    </>
  );

  return (
    <div className="grid min-w-0 grid-cols-1 gap-1">
      {isUnion && isRoot && <VariantSelect {...props} />}
      {holdsRows && !isRoot ? (
        // The actions go above, so that each level of nesting costs a phone little width.
        <fieldset
          aria-label={label}
          className={clsx(
            'min-w-0 rounded-xl border bg-sunken/60 px-2.5 pb-1.5',
            fault && 'border-bad',
          )}
        >
          <div className={`${TOUCH_HEIGHT} -mr-2.5 flex items-center gap-1`}>
            <div className="min-w-0 flex-1 text-muted text-xs">
              {isUnion ? (
                <VariantSelect {...props} />
              ) : (
                t.holds(entry.kind, entry.rows?.filter((row) => isSet(row.entry)).length ?? 0)
              )}
            </div>
            {actions}
          </div>
          {editor()}
        </fieldset>
      ) : (
        <div className="flex flex-wrap items-start justify-end gap-1">
          <div className="min-w-0 flex-1 basis-36">{editor()}</div>
          {isUnion && !isRoot && <VariantSelect {...props} />}
          {actions}
        </div>
      )}
      <FieldNotes id={notesId} schema={isRoot ? {} : schema} {...{ entry, fault }} />
    </div>
  );
}
