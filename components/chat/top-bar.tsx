import { clsx } from 'clsx';
import { PanelLeft, SquarePen } from 'lucide-react';
import { useEffect } from 'react';
import { useMessages } from '@/components/locale';
import { useBrand } from '@/components/providers';
import { ModelBadge } from '@/components/settings/model-badge';
import { IconButton } from '@/components/ui/button';
import { LanguageSwitch } from '@/components/ui/language-switch';
import { useChat } from '@/components/use-chat';
import { navigate } from '@/lib/client/conversations/history/navigation';
import { currentThread } from '@/lib/client/conversations/state/chat-store';
import { historyMessages } from '@/lib/core/i18n/messages/history';
import { ChatActions } from './chat-actions';

interface TopBarProps {
  historyDocked: boolean;
  onShowHistory(): void;
  onPresent(): void;
}

export function TopBar({ historyDocked, onShowHistory, onPresent }: TopBarProps) {
  const t = useMessages(historyMessages);
  const title = useChat((state) => currentThread(state)?.conversation.title);

  const isReport = useChat((state) => Boolean(currentThread(state)?.conversation.kind?.report));
  const { name } = useBrand();
  useEffect(() => {
    document.title = title ? `${title} · ${name}` : name;
    return () => {
      document.title = name;
    };
  }, [title, name]);

  return (
    <header className="@container flex h-13 shrink-0 items-center px-1 sm:gap-1 sm:px-2.5 z-10 print:[&_button]:hidden">
      <div className={clsx('flex sm:gap-1', historyDocked && 'md:hidden')}>
        <IconButton label={t.toggleHistory} onClick={onShowHistory}>
          <PanelLeft />
        </IconButton>
        <IconButton label={t.newChat} onClick={() => navigate(null)}>
          <SquarePen />
        </IconButton>
      </div>
      <div className="flex min-w-0 flex-1 items-center gap-3 sm:px-1.5">
        {!isReport && title && (
          <h1 className="truncate font-medium text-sm @max-xl:sr-only">{title}</h1>
        )}
        {!isReport && <ModelBadge />}
      </div>
      <LanguageSwitch />
      <ChatActions onPresent={onPresent} />
    </header>
  );
}
