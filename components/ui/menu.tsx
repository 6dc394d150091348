import { clsx } from 'clsx';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import { type KeyboardEvent, useRef, useState } from 'react';
import { IconButton } from './button';

export interface MenuItem {
  label: string;
  Icon: LucideIcon;
  danger?: boolean;
  onSelect(): void;
}

function focusFirstItem(menu: HTMLElement | null) {
  menu?.scrollIntoView({ block: 'nearest' });
  menu?.querySelector('button')?.focus();
}

export function Menu({
  label,
  items,
  className,
}: {
  label: string;
  items: MenuItem[];
  className?: string;
}) {
  const [open, setOpen] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);

  const close = () => {
    trigger.current?.focus();
    setOpen(false);
  };

  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const buttons = [...event.currentTarget.querySelectorAll('button')];
    const index = buttons.indexOf(event.target as HTMLButtonElement);
    const target = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
    if (target !== undefined) buttons.at(target % buttons.length)?.focus();
    else if (event.key === 'Escape') close();
    else return;
    event.preventDefault();
  };

  return (
    <div className="relative flex">
      <IconButton
        ref={trigger}
        label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        className={className}
        // Taking focus would close the menu, and the click would then open it again.
        onMouseDown={(event) => open && event.preventDefault()}
        onClick={() => (open ? close() : setOpen(true))}
      >
        <Ellipsis />
      </IconButton>
      {open && (
        <div
          ref={focusFirstItem}
          role="menu"
          aria-label={label}
          onKeyDown={onKeyDown}
          onMouseDown={(event) => event.preventDefault()}
          onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || setOpen(false)}
          className="absolute top-full right-0 z-20 mt-1 grid w-max min-w-44 animate-rise scroll-mb-2 rounded-xl border bg-surface p-1 shadow-float"
        >
          {items.map(({ label, Icon, danger, onSelect }) => (
            <button
              key={label}
              type="button"
              role="menuitem"
              tabIndex={-1}
              onClick={() => {
                close();
                onSelect();
              }}
              className={clsx(
                'flex h-9 items-center gap-2.5 rounded-lg px-2.5 text-sm -outline-offset-2 hover:bg-fill',
                danger && 'text-bad',
              )}
            >
              <Icon className={clsx('size-4', !danger && 'text-muted')} />
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
