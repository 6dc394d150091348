import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useFollow } from '@/components/ui/use-follow';

interface ScrollBoxProps {
  /** Follows the end while true. */
  growing: boolean;
  className?: string;
  children: ReactNode;
}

/** Keeps large arguments from pushing the conversation away. */
export function ScrollBox({ growing, className, children }: ScrollBoxProps) {
  const { scrollerRef, contentRef } = useFollow(growing);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div ref={scrollerRef} tabIndex={0} className={clsx('max-h-80 overflow-auto', className)}>
      <div ref={contentRef}>{children}</div>
    </div>
  );
}
