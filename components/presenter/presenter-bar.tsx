import { Keyboard, ListOrdered, Pin, Snail, SquarePen, X } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { useBrand } from '@/components/providers';
import { ModelBadge } from '@/components/settings/model-badge';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { Logo } from '@/components/ui/logo';
import { presenterMessages } from '@/lib/core/i18n/messages/presenter';

interface PresenterBarProps {
  slow: boolean;
  typing?: boolean;
  pinned: boolean;
  /** Missing unless the answer on screen can be pinned. */
  onPin?(): void;
  onSlow(): void;
  onTyping(): void;
  onEditPrompts(): void;
  onRestart(): void;
  onExit(): void;
}

export function PresenterBar({ slow, typing = false, pinned, ...on }: PresenterBarProps) {
  const t = useMessages(presenterMessages);
  const { name } = useBrand();
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-2.5 py-1 pr-2.5 pl-4">
      <Logo className="size-6 shrink-0 max-sm:hidden" />
      <span className="font-semibold text-sm max-md:hidden">{name}</span>
      <ModelBadge />
      {slow && <Badge tone="accent">{t.slowLabel}</Badge>}
      <div className="ml-auto flex">
        {on.onPin && (
          <IconButton label={t.pin} aria-pressed={pinned} onClick={on.onPin}>
            <Pin className={pinned ? 'fill-current text-accent' : ''} />
          </IconButton>
        )}
        <IconButton label={t.slow} aria-pressed={slow} onClick={on.onSlow}>
          <Snail />
        </IconButton>
        <IconButton label={t.type} aria-pressed={typing} onClick={on.onTyping}>
          <Keyboard />
        </IconButton>
        <IconButton label={t.editPrompts} onClick={on.onEditPrompts}>
          <ListOrdered />
        </IconButton>
        <IconButton label={t.restart} onClick={on.onRestart}>
          <SquarePen />
        </IconButton>
        <IconButton label={t.exit} onClick={on.onExit}>
          <X />
        </IconButton>
      </div>
    </header>
  );
}
