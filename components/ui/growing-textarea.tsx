import { clsx } from 'clsx';
import type { ComponentProps } from 'react';

/** Taller text scrolls, so the copy that gives the height need hold no more than this. */
const MEASURED_LENGTH = 2000;

/**
 * As tall as its text, which an invisible copy in the same grid cell measures. Measuring by script
 * would force a layout on every render. `className` goes on both.
 */
export function GrowingTextarea({
  className,
  ...props
}: ComponentProps<'textarea'> & { value: string }) {
  const shared = clsx('col-start-1 row-start-1 max-h-56', className);
  return (
    <div className="grid min-w-0 flex-1 grid-cols-1">
      <div
        aria-hidden
        data-text={`${props.value.slice(0, MEASURED_LENGTH)} `}
        className={clsx(
          shared,
          'wrap-break-word invisible overflow-hidden whitespace-pre-wrap after:content-[attr(data-text)]',
        )}
      />
      <textarea rows={1} className={clsx(shared, 'resize-none')} {...props} />
    </div>
  );
}
