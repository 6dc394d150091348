import { Clock, Download, MapPin } from 'lucide-react';
import { useLocale, useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { download } from '@/lib/client/browser/download';
import { calendarMessages } from '@/lib/core/i18n/messages/tool-views';
import type { CalendarEvent } from '@/lib/tools/calendar/calendar-event';
import { formatSpan } from '@/lib/tools/calendar/format-span';
import { toIcs } from '@/lib/tools/calendar/to-ics';
import { formatLocal } from '@/lib/tools/time/format-local';
import type { ResultViewProps } from '../view-props';

export default function CalendarView({ output: event }: ResultViewProps<CalendarEvent>) {
  const locale = useLocale();
  const words = useMessages(calendarMessages);
  const { title, start, end, timed, location } = event;
  // Made while drawing, so that an event which can't become a file offers no button.
  const file = toIcs(event);

  return (
    <div className="grid @xl:grid-cols-[auto_1fr_auto] grid-cols-[auto_1fr] items-center gap-4 tabular-nums">
      <p
        aria-hidden="true"
        className="w-16 self-start overflow-hidden rounded-xl border text-center shadow-card"
      >
        <span className="block bg-accent font-semibold text-on-accent text-xs uppercase leading-6 tracking-wide">
          {formatLocal(start, locale, { month: 'short' })}
        </span>
        <span className="block font-light text-3xl leading-12">
          {formatLocal(start, 'en', { day: 'numeric' })}
        </span>
      </p>
      <div className="wrap-anywhere min-w-0 text-sm text-soft leading-6 [&_svg]:mt-1.25 [&_svg]:size-3.5 [&_svg]:shrink-0 [&_svg]:text-muted">
        <p className="font-semibold text-base text-ink">{title}</p>
        <p className="flex gap-2">
          <Clock />
          <span>
            {formatSpan(start, end, locale)}{' '}
            <span className="inline-block text-muted">
              {timed ? timed.timeZone.replaceAll('_', ' ') : words.allDay}
            </span>
          </span>
        </p>
        {location && (
          <p className="flex gap-2">
            <MapPin />
            {location}
          </p>
        )}
      </div>
      <Button
        variant="primary"
        title={words.hint}
        className="@max-xl:col-span-2 @max-xl:h-10"
        onClick={() => download(`${title.slice(0, 60)}.ics`, 'text/calendar', file)}
      >
        <Download />
        {words.download}
      </Button>
    </div>
  );
}
