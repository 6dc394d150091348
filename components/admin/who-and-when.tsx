import { useLocale, useMessages } from '@/components/locale';
import { LANGUAGE_TAGS } from '@/lib/core/i18n/locale';
import { adminMessages } from '@/lib/core/i18n/messages/admin';
import type { Person } from '@/lib/core/protocol/admin';

export function Who({ email, visitor }: Person) {
  const t = useMessages(adminMessages);
  return email ?? t.visitor(visitor.slice(0, 8));
}

export function When({ time }: { time: string }) {
  const tag = LANGUAGE_TAGS[useLocale()];
  return (
    <time
      dateTime={time}
      title={time}
      className="whitespace-nowrap text-muted text-xs tabular-nums"
    >
      {new Date(time).toLocaleString(tag, {
        dateStyle: 'medium',
        timeStyle: 'medium',
        hourCycle: 'h23',
      })}
    </time>
  );
}
