import { clsx } from 'clsx';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, useEffect, useState } from 'react';
import { IconButton } from './button';
import { Modal } from './dialog';

export interface MenuItem {
  label: string;
  Icon: LucideIcon;
  danger?: boolean;
  onSelect(): void;
}

interface MenuProps {
  label: string;
  items: MenuItem[];
  className?: string;
}

const GAP_PX = 4;

/** Under or over the button, whichever has more room. */
function beside(button: HTMLElement): CSSProperties {
  const { top, right, bottom } = button.getBoundingClientRect();
  const [above, below] = [top, innerHeight - bottom];
  return {
    left: 'auto',
    right: innerWidth - right,
    top: below >= above ? bottom + GAP_PX : 'auto',
    bottom: below >= above ? 'auto' : innerHeight - top + GAP_PX,
    maxHeight: Math.max(above, below) - 2 * GAP_PX,
  };
}

export function Menu({ label, items, className }: MenuProps) {
  const [position, setPosition] = useState<CSSProperties>();
  const close = () => setPosition(undefined);

  useEffect(() => {
    if (!position) return;
    const width = innerWidth;
    const closeIfMoved = () => innerWidth !== width && setPosition(undefined);
    addEventListener('resize', closeIfMoved);
    return () => removeEventListener('resize', closeIfMoved);
  }, [position]);

  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const buttons = [...event.currentTarget.querySelectorAll('button')];
    const index = buttons.indexOf(event.target as HTMLButtonElement);
    const target = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
    if (target !== undefined) buttons.at(target % buttons.length)?.focus();
    else if (event.key === 'Tab') close();
    else return;
    event.preventDefault();
  };

  return (
    <>
      <IconButton
        label={label}
        aria-haspopup="menu"
        aria-expanded={Boolean(position)}
        className={className}
        onClick={({ currentTarget }) => setPosition(beside(currentTarget))}
      >
        <Ellipsis />
      </IconButton>
      {position && (
        <Modal
          aria-label={label}
          onClose={close}
          style={position}
          className="w-max min-w-44 animate-rise rounded-xl border bg-surface font-normal shadow-float backdrop:bg-transparent!"
        >
          <div role="menu" aria-label={label} onKeyDown={onKeyDown} className="grid p-1">
            {items.map(({ label, Icon, danger, onSelect }) => (
              <button
                key={label}
                type="button"
                role="menuitem"
                onClick={() => {
                  close();
                  onSelect();
                }}
                className={clsx(
                  'flex h-9 items-center gap-2.5 rounded-lg px-2.5 text-sm -outline-offset-2 hover:bg-fill pointer-coarse:h-11',
                  danger && 'text-bad',
                )}
              >
                <Icon className={clsx('size-4', !danger && 'text-muted')} />
                {label}
              </button>
            ))}
          </div>
        </Modal>
      )}
    </>
  );
}
