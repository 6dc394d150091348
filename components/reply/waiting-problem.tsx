import type { ComponentProps } from 'react';
import { ProblemNote } from '@/components/ui/problem-note';
import { useNow } from '@/components/ui/use-now';
import { LANGUAGE_TAGS, type Locale } from '@/lib/core/i18n/locale';
import { chatMessages } from '@/lib/core/i18n/messages/chat';

/** How long "try again in 40 seconds" stays true enough. */
const FRESH_MS = 5000;

/** A problem that may name a wait. That gives way to the time at which it ends, and then ends. */
export function WaitingProblem({
  problem,
  since,
  ...props
}: ComponentProps<typeof ProblemNote> & { since?: number }) {
  const wait = problem.retryAfterSeconds;
  const changes =
    since && wait ? [since + Math.min(FRESH_MS, wait * 1000), since + wait * 1000] : [];
  const now = useNow((now) => changes.find((moment) => moment > now));
  const [staleAt = Infinity, overAt = Infinity] = changes;

  const aged = (locale: Locale) =>
    now >= overAt
      ? chatMessages[locale].waitOver
      : chatMessages[locale].waitUntil(new Date(overAt).toLocaleTimeString(LANGUAGE_TAGS[locale]));
  const next = now < staleAt ? problem.next : { en: aged('en'), zh: aged('zh') };
  return <ProblemNote problem={{ ...problem, next }} {...props} />;
}
