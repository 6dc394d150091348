import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** One line of small print beside an answer or a result. */
export function QuietNote(props: { Icon: LucideIcon; warns?: boolean; children: ReactNode }) {
  const { Icon, warns, children } = props;
  return (
    <p className={clsx('flex gap-1.5 text-xs leading-5', warns ? 'text-warn' : 'text-muted')}>
      <Icon className="mt-0.75 size-3.5 shrink-0" />
      <span className="wrap-anywhere min-w-0">{children}</span>
    </p>
  );
}
