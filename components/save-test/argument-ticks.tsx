import { useLocale, useMessages } from '@/components/locale';
import type { Check } from '@/lib/core/eval-cases/suggest-checks';
import { localize } from '@/lib/core/i18n/locale';
import { saveTestMessages } from '@/lib/core/i18n/messages/save-test';
import type { CallPart } from '@/lib/core/reply/reply';
import { fieldLabel, propertySchema } from '@/lib/core/schema/read-schema';

interface ArgumentTicksProps {
  call: CallPart;
  checks: Check[];
  /** One for each check. */
  ticks: boolean[];
  onChange(ticks: boolean[]): void;
}

export function ArgumentTicks({
  call: { name, spec },
  checks,
  ticks,
  onChange,
}: ArgumentTicksProps) {
  const locale = useLocale();
  const t = useMessages(saveTestMessages);
  const title = localize(spec?.title ?? name, locale);
  return (
    <fieldset aria-label={title} className="min-w-0 divide-y overflow-hidden rounded-xl border">
      <p className="truncate bg-sunken px-3 py-2 font-medium">
        {title}{' '}
        <span className="ml-1 font-mono font-normal text-muted text-xs">
          {title !== name && name}
        </span>
      </p>
      {checks.map(({ key, actual }, index) => (
        <label
          key={key ?? ''}
          className="flex cursor-pointer items-center gap-3 px-3 py-2 hover:bg-sunken"
        >
          <input
            type="checkbox"
            className="size-4 shrink-0"
            checked={ticks[index]}
            onChange={({ target }) => onChange(ticks.with(index, target.checked))}
          />
          <span className="w-24 shrink-0 truncate text-muted">
            {key === undefined
              ? t.result
              : fieldLabel(propertySchema(spec?.schema ?? {}, key), key, locale)}
          </span>
          <span className="truncate">
            {typeof actual === 'string' ? actual : JSON.stringify(actual)}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
