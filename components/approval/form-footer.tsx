import type { ReactNode } from 'react';

/** What will happen, beside the buttons that decide it. */
export function FormFooter({ status, children }: { status: string; children: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center justify-end gap-2 border-t bg-warn/4 px-4 py-3">
      <p role="status" className="wrap-anywhere min-w-40 flex-1 text-sm text-soft leading-5">
        {status}
      </p>
      <div className="flex flex-wrap justify-end gap-2 pointer-coarse:*:h-11! pointer-coarse:*:min-w-11">
        {children}
      </div>
    </div>
  );
}
