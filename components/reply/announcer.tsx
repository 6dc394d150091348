import { useLocale, useMessages } from '@/components/locale';
import { useReply } from '@/components/use-chat';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { localize } from '@/lib/core/i18n/locale';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { callsOf } from '@/lib/core/reply/reply';

/** Tells a screen reader about changes of state. The streaming text itself is not a live region. */
export function Announcer({ reply }: { reply?: LiveReply }) {
  const locale = useLocale();
  const { statuses } = useMessages(chatMessages);
  const { states } = useMessages(cardMessages);
  const news = useReply(reply, (now) => {
    const call = now.status === 'streaming' && callsOf(now).at(-1);
    return call
      ? `${localize(call.spec?.title ?? call.name, locale)}: ${states[call.state]}`
      : statuses[now.status];
  });
  return (
    <p role="status" className="sr-only">
      {news}
    </p>
  );
}
