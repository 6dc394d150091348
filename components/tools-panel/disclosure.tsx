import { ChevronRight } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

export function Disclosure({
  summary,
  children,
  ...props
}: ComponentProps<'details'> & { summary: ReactNode }) {
  return (
    <details className="group" {...props}>
      <summary className="flex min-h-11 list-none items-center gap-2.5 px-3.5 py-2 -outline-offset-2 transition-colors hover:bg-sunken [&::-webkit-details-marker]:hidden">
        {summary}
        <ChevronRight className="size-4 shrink-0 text-muted group-open:rotate-90 transition-transform" />
      </summary>
      <div className="wrap-anywhere grid gap-3 border-t bg-sunken p-3.5 leading-6">{children}</div>
    </details>
  );
}
