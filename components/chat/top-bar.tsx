import { clsx } from 'clsx';
import { FlaskConical, PanelLeft, Settings2, SquarePen } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { LanguageSwitch } from '@/components/language-switch';
import { useMessages } from '@/components/locale';
import { ToolsButton } from '@/components/tools-panel/tools-button';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { currentSettings, currentThread } from '@/lib/conversations/chat-store';
import { navigate } from '@/lib/conversations/navigation';
import { chatMessages } from '@/lib/i18n/messages/chat';
import { historyMessages } from '@/lib/i18n/messages/history';
import { chosenModel } from '@/lib/stream/deployment';
import { useChat, useDeployment } from './use-chat';

const SettingsDialog = lazy(() => import('@/components/settings/settings-dialog'));

interface TopBarProps {
  historyDocked: boolean;
  onShowHistory(): void;
}

export function TopBar({ historyDocked, onShowHistory }: TopBarProps) {
  const t = useMessages(historyMessages);
  const { demoBadge } = useMessages(chatMessages);
  const deployment = useDeployment();
  const title = useChat((state) => currentThread(state)?.conversation.title);
  const model = useChat((state) => chosenModel(deployment, currentSettings(state)).id);
  const [showsSettings, setShowsSettings] = useState(false);

  return (
    <header className="flex h-13 shrink-0 items-center gap-1 px-2.5">
      <div className={clsx('flex gap-1', historyDocked && 'md:hidden')}>
        <IconButton label={t.toggleHistory} onClick={onShowHistory}>
          <PanelLeft />
        </IconButton>
        <IconButton label={t.newChat} onClick={() => navigate(null)}>
          <SquarePen />
        </IconButton>
      </div>
      <div className="flex min-w-0 flex-1 items-center gap-3 px-1.5">
        {title && <h1 className="truncate font-medium text-sm max-sm:sr-only">{title}</h1>}
        {deployment.demo ? (
          <Badge tone="warn">
            <FlaskConical />
            {demoBadge}
          </Badge>
        ) : (
          <Badge className="font-mono font-normal">{model}</Badge>
        )}
      </div>
      <LanguageSwitch />
      <ToolsButton />
      <IconButton label={t.settings} onClick={() => setShowsSettings(true)}>
        <Settings2 />
      </IconButton>
      <Suspense>
        {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
      </Suspense>
    </header>
  );
}
