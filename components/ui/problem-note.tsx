import { clsx } from 'clsx';
import { CircleAlert } from 'lucide-react';
import type { ComponentProps } from 'react';
import { useLocale } from '@/components/locale';
import type { Problem } from '@/lib/core/errors/app-error';

/** What happened, the other side's own words, and what to do next. */
export function ProblemNote({
  problem,
  children,
  className,
  ...props
}: ComponentProps<'div'> & { problem: Problem }) {
  const locale = useLocale();
  return (
    <div
      data-problem={problem.code}
      className={clsx('flex flex-wrap justify-end gap-2.5 text-sm', className)}
      {...props}
    >
      <CircleAlert className="mt-1 size-4 shrink-0 text-bad" />
      <div className="wrap-anywhere min-w-0 flex-1 basis-56 leading-6">
        <p className="font-medium">{problem.message[locale]}</p>
        <p className="text-soft">{problem.next[locale]}</p>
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
