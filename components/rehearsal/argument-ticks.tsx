import { useLocale } from '@/components/locale';
import { localize } from '@/lib/core/i18n/locale';
import type { CallPart } from '@/lib/core/reply/reply';
import { fieldLabel, propertySchema } from '@/lib/core/schema/read-schema';

interface ArgumentTicksProps {
  call: CallPart;
  ticked: string[];
  onChange(ticked: string[]): void;
}

export function ArgumentTicks({
  call: { name, spec, input },
  ticked,
  onChange,
}: ArgumentTicksProps) {
  const locale = useLocale();
  const title = localize(spec?.title ?? name, locale);
  return (
    <fieldset aria-label={title} className="min-w-0 divide-y overflow-hidden rounded-xl border">
      <p className="truncate bg-sunken px-3 py-2 font-medium">
        {title}{' '}
        <span className="ml-1 font-mono font-normal text-muted text-xs">
          {title !== name && name}
        </span>
      </p>
      {Object.entries(input ?? {}).map(([key, value]) => (
        <label
          key={key}
          className="flex cursor-pointer items-center gap-3 px-3 py-2 hover:bg-sunken"
        >
          <input
            type="checkbox"
            className="size-4 shrink-0"
            checked={ticked.includes(key)}
            onChange={({ target }) =>
              onChange(target.checked ? [...ticked, key] : ticked.filter((other) => other !== key))
            }
          />
          <span className="w-24 shrink-0 truncate text-muted">
            {fieldLabel(propertySchema(spec?.schema ?? {}, key), key, locale)}
          </span>
          <span className="truncate">
            {typeof value === 'string' ? value : JSON.stringify(value)}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
