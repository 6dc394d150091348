import { useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { formMessages } from '@/lib/core/i18n/messages/approval';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { fieldHelp, fieldLabel, propertySchema } from '@/lib/core/schema/read-schema';
import { AddButton } from './add-button';
import { TOUCH_HEIGHT } from './field-props';

const SEARCHES_FROM = 7;

interface FieldPickerProps {
  shape: FieldSchema;
  keys: string[];
  onPick(key: string): void;
}

/** The optional fields that are not set, kept out of the way of those that are. */
export function FieldPicker({ shape, keys, onPick }: FieldPickerProps) {
  const locale = useLocale();
  const t = useMessages(formMessages);
  const [query, setQuery] = useState<string>();
  const isOpen = query !== undefined;

  const holds = (text: string) => text.toLowerCase().includes(query?.trim().toLowerCase() ?? '');
  const fields = (isOpen ? keys : []).map((key) => {
    const schema = propertySchema(shape, key);
    return { key, schema, label: fieldLabel(schema, key, locale), help: fieldHelp(schema, locale) };
  });
  const byName = fields.filter(({ key, label }) => holds(key) || holds(label));
  const found = [...new Set([...byName, ...fields.filter(({ help }) => holds(help))])];
  const pick = (key: string) => {
    setQuery(undefined);
    onPick(key);
  };

  return (
    <div>
      <AddButton aria-expanded={isOpen} onClick={() => setQuery(isOpen ? undefined : '')}>
        {t.optionalFields(keys.length)}
      </AddButton>
      {isOpen && (
        <div className="mb-1 overflow-clip rounded-xl border bg-surface shadow-card">
          {keys.length >= SEARCHES_FROM && (
            <div className="border-b p-1.5">
              <input
                type="search"
                aria-label={t.findField}
                placeholder={t.findField}
                value={query}
                onChange={({ target }) => setQuery(target.value)}
                onKeyDown={({ key, nativeEvent }) => {
                  if (key === 'Enter' && !nativeEvent.isComposing && found[0]) pick(found[0].key);
                }}
                className={`input ${TOUCH_HEIGHT} block`}
              />
            </div>
          )}
          <div className="max-h-72 overflow-y-auto p-1">
            {found.map(({ key, schema, label, help }) => (
              <button
                key={key}
                type="button"
                aria-label={t.add(label)}
                className={`${TOUCH_HEIGHT} block w-full rounded-lg px-2 py-1.5 text-left leading-5 -outline-offset-2 hover:bg-fill`}
                onClick={() => pick(key)}
              >
                <span className="flex items-baseline justify-between gap-3">
                  <span className="wrap-anywhere font-medium text-sm">{label}</span>
                  {'default' in schema && (
                    <span className="max-w-1/2 shrink-0 truncate text-soft text-xs">
                      {t.defaultIs(t.nameOf(schema.default))}
                    </span>
                  )}
                </span>
                <span className="block truncate text-muted text-xs">{help}</span>
              </button>
            ))}
            {found.length === 0 && <p className="p-2 text-muted text-sm">{t.noField}</p>}
          </div>
        </div>
      )}
    </div>
  );
}
