import type { ReactNode } from 'react';

/** What will happen, beside the buttons that decide it. */
export function FormFooter(props: { status: string; isQuiet?: boolean; children: ReactNode }) {
  const { status, isQuiet, children } = props;
  return (
    <div
      className={`flex flex-wrap items-center justify-end gap-2 border-t px-4 py-3 ${isQuiet ? '' : 'bg-warn/4'}`}
    >
      <p role="status" className="wrap-anywhere min-w-40 flex-1 text-sm text-soft leading-5">
        {status}
      </p>
      <div className="flex flex-wrap justify-end gap-2 pointer-coarse:*:h-11! pointer-coarse:*:min-w-11">
        {children}
      </div>
    </div>
  );
}
