import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface FoldProps {
  title: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Its content may be large, so it exists only while it is open. */
export function Fold({ title, startsOpen = false, children }: FoldProps) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details
      open={open}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      className="group overflow-hidden rounded-xl border"
    >
      <summary className="flex h-9 list-none items-center gap-1.5 px-2.5 text-xs -outline-offset-2 hover:bg-sunken">
        <ChevronRight className="size-4 shrink-0 text-muted transition-transform group-open:rotate-90" />
        {title}
      </summary>
      {open && <div className="border-t bg-sunken">{children}</div>}
    </details>
  );
}
