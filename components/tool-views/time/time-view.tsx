import { useLocale, useMessages } from '@/components/locale';
import { formatLocal } from '@/lib/tools/time/format-local';
import { formatOffset, type TimeReport } from '@/lib/tools/time/read-clock';
import { timeMessages } from '@/lib/tools/time/time-messages';
import type { ResultViewProps } from '../view-props';
import { ClockFace } from './clock-face';
import { zoneName } from './zone-name';

export default function TimeView({ output }: ResultViewProps<TimeReport>) {
  const locale = useLocale();
  const words = useMessages(timeMessages);
  const { timeZone, localTime, offsetMinutes, visitor } = output;
  const lead = offsetMinutes - visitor.offsetMinutes;
  const gap = words.duration(Math.floor(Math.abs(lead) / 60), Math.abs(lead) % 60);
  // Apart, because Intl puts no space after a Chinese weekday.
  const yours = [
    formatLocal(visitor.localTime, locale, { weekday: 'short' }),
    formatLocal(visitor.localTime, locale, { timeStyle: 'short' }),
  ].join(' ');

  return (
    <div className="@container tabular-nums">
      <div className="grid @lg:grid-cols-[auto_1fr_auto] grid-cols-[auto_1fr] items-center gap-x-5 gap-y-3">
        <ClockFace localTime={localTime} />
        <p>
          <time dateTime={localTime} className="block font-light text-4xl tracking-tight">
            {formatLocal(localTime, locale, { timeStyle: 'short' })}
          </time>
          <span className="mt-1 block text-sm text-soft">
            {formatLocal(localTime, locale, { dateStyle: 'full' })}
          </span>
        </p>
        <div className="@max-lg:col-span-2 @max-lg:border-t @max-lg:pt-3 @lg:text-right text-sm leading-6">
          <p className="font-medium">{zoneName(output, locale)}</p>
          <p className="wrap-anywhere text-muted text-xs leading-5">
            {timeZone} · {formatOffset(offsetMinutes)}
          </p>
          <p className="text-muted text-xs leading-5">
            {lead === 0
              ? words.same
              : `${lead > 0 ? words.ahead(gap) : words.behind(gap)} · ${words.yours(yours)}`}
          </p>
        </div>
      </div>
    </div>
  );
}
