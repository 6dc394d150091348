import { ChevronRight } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';

interface DisclosureProps extends ComponentProps<'div'> {
  /** Beside the summary, and used without opening it. */
  control?: ReactNode;
  summary: ReactNode;
  startsOpen?: boolean;
}

/** A row that opens. What is inside is neither drawn nor fetched until it does. */
export function Disclosure(props: DisclosureProps) {
  const { control, summary, startsOpen = false, children, ...rest } = props;
  const [open, setOpen] = useState(startsOpen);
  return (
    <div {...rest}>
      <div className="flex transition-colors hover:bg-sunken">
        {control ?? <span className="w-3.5" />}
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="group flex min-h-11 min-w-0 flex-1 items-center gap-2.5 py-2 pr-3.5 text-left -outline-offset-2"
        >
          {summary}
          <ChevronRight className="size-4 shrink-0 text-muted transition-transform group-aria-expanded:rotate-90" />
        </button>
      </div>
      {open && <div className="divide-y border-t empty:hidden">{children}</div>}
    </div>
  );
}
