import { clsx } from 'clsx';
import type { ComponentProps } from 'react';
import { GrowingTextarea } from '@/components/ui/growing-textarea';

/**
 * A growing text field in which Enter submits its form, and Shift+Enter starts a new line. A touch
 * keyboard has no Shift+Enter, so there Enter starts the line, and the form's button submits.
 */
export function MessageInput({ className, ...props }: ComponentProps<typeof GrowingTextarea>) {
  return (
    <GrowingTextarea
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.shiftKey) return;
        if (matchMedia('(pointer: coarse)').matches && !event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        event.currentTarget.form?.requestSubmit();
      }}
      // Under 16 px, iOS zooms the page when the field takes focus.
      className={clsx('text-base leading-6 outline-none placeholder:text-muted', className)}
      {...props}
    />
  );
}
