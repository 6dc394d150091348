import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

/** Its content is drawn only while it is open. */
export function FoldRow({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="group" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex list-none items-center gap-3 px-4 py-3 -outline-offset-2 transition-colors hover:bg-sunken [&::-webkit-details-marker]:hidden">
        <ChevronRight className="size-4 shrink-0 text-muted transition-transform group-open:rotate-90" />
        {summary}
      </summary>
      {isOpen && (
        <div className="grid grid-cols-1 gap-3 border-t bg-sunken p-4 sm:pl-11">{children}</div>
      )}
    </details>
  );
}
