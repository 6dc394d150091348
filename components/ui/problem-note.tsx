import { clsx } from 'clsx';
import { CircleAlert } from 'lucide-react';
import type { ComponentProps } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import type { Problem } from '@/lib/core/errors/app-error';
import { LANGUAGE_TAGS } from '@/lib/core/i18n/locale';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { useNow } from './use-now';

/** How long "try again in 40 seconds" stays true enough. */
const FRESH_MS = 5000;

/** A wait gives way to the time at which it ends, and then ends. */
function useAdvice({ next, retryAt, retryAfterSeconds = 0 }: Problem): string {
  const locale = useLocale();
  const t = useMessages(commonMessages);
  const changes = retryAt
    ? [Math.min(retryAt, retryAt - retryAfterSeconds * 1000 + FRESH_MS), retryAt]
    : [];
  const now = useNow((now) => changes.find((moment) => moment > now));
  const [staleAt = Infinity, overAt = Infinity] = changes;
  if (now < staleAt) return next[locale];
  return now < overAt
    ? t.waitUntil(new Date(overAt).toLocaleTimeString(LANGUAGE_TAGS[locale]))
    : t.waitOver;
}

/** What happened, the other side's own words, and what to do next. */
export function ProblemNote({
  problem,
  children,
  className,
  ...props
}: ComponentProps<'div'> & { problem: Problem }) {
  const locale = useLocale();
  const advice = useAdvice(problem);
  return (
    <div
      data-problem={problem.code}
      className={clsx('flex flex-wrap justify-end gap-2.5 text-sm', className)}
      {...props}
    >
      <CircleAlert className="mt-1 size-4 shrink-0 text-bad" />
      <div className="wrap-anywhere min-w-0 flex-1 basis-56 leading-6">
        <p className="font-medium">{problem.message[locale]}</p>
        <p className="text-soft">{advice}</p>
        {problem.detail && (
          <p className="mt-1.5 whitespace-pre-wrap font-mono text-muted text-xs leading-5">
            {problem.detail}
          </p>
        )}
      </div>
      {children}
    </div>
  );
}
