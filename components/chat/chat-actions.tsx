import { CirclePlay, Presentation, Settings2, Share2, Wrench } from 'lucide-react';
import { lazy, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { Menu, type MenuItem } from '@/components/ui/menu';
import { OnDemand } from '@/components/ui/on-demand';
import { useChat } from '@/components/use-chat';
import { currentThread } from '@/lib/client/conversations/state/chat-store';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { historyMessages } from '@/lib/core/i18n/messages/history';

const ReplayDialog = lazy(() => import('@/components/replay/replay-dialog'));
const ShareDialog = lazy(() => import('@/components/replay/share-dialog'));
const ToolsPanel = lazy(() => import('@/components/tools-panel/tools-panel'));
const SettingsDialog = lazy(() => import('@/components/settings/settings-dialog'));

/** A row of buttons, or one menu where the bar is narrow. */
export function ChatActions({ onPresent }: { onPresent(): void }) {
  const t = useMessages(chatMessages);
  const { settings } = useMessages(historyMessages);
  const thread = useChat(currentThread);
  const [shown, setShown] = useState<'replay' | 'share' | 'tools' | 'settings'>();
  const close = () => setShown(undefined);

  const ofConversation: MenuItem[] = [
    { label: t.replay, Icon: CirclePlay, onSelect: () => setShown('replay') },
    { label: t.share, Icon: Share2, onSelect: () => setShown('share') },
  ];
  const actions: MenuItem[] = [
    ...(thread ? ofConversation : []),
    { label: t.present, Icon: Presentation, onSelect: onPresent },
    { label: t.tools, Icon: Wrench, onSelect: () => setShown('tools') },
    { label: settings, Icon: Settings2, onSelect: () => setShown('settings') },
  ];

  return (
    <>
      {actions.map(({ label, Icon, onSelect }) => (
        <Button
          key={label}
          variant="ghost"
          title={label}
          onClick={onSelect}
          className="@max-lg:hidden px-2!"
        >
          <Icon />
          <span className="@max-6xl:sr-only">{label}</span>
        </Button>
      ))}
      <div className="@lg:hidden">
        <Menu label={t.more} items={actions} />
      </div>
      {shown && (
        <OnDemand onClose={close}>
          {shown === 'replay' && thread && <ReplayDialog thread={thread} onClose={close} />}
          {shown === 'share' && thread && <ShareDialog thread={thread} onClose={close} />}
          {shown === 'tools' && <ToolsPanel onClose={close} />}
          {shown === 'settings' && <SettingsDialog onClose={close} />}
        </OnDemand>
      )}
    </>
  );
}
