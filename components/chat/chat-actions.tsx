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

/** Share is the main action, and the rest are in a menu. */
export function ChatActions({ onPresent }: { onPresent(): void }) {
  const t = useMessages(chatMessages);
  const { settings } = useMessages(historyMessages);
  const open = useChat(currentThread);
  const thread = open?.conversation.kind?.report ? undefined : open;
  const [shown, setShown] = useState<'replay' | 'share' | 'tools' | 'settings'>();
  const close = () => setShown(undefined);

  const replay: MenuItem = {
    label: t.replay,
    Icon: CirclePlay,
    onSelect: () => setShown('replay'),
  };
  const others: MenuItem[] = [
    ...(thread ? [replay] : []),
    ...(thread === open ? [{ label: t.present, Icon: Presentation, onSelect: onPresent }] : []),
    { label: t.tools, Icon: Wrench, onSelect: () => setShown('tools') },
    { label: settings, Icon: Settings2, onSelect: () => setShown('settings') },
  ];

  return (
    <>
      <Menu label={t.more} items={others} />
      {thread && (
        <Button
          title={t.share}
          onClick={() => setShown('share')}
          className="@max-lg:border-0! @max-lg:bg-transparent! @max-lg:px-2! @max-lg:text-accent! @lg:ml-1"
        >
          <Share2 />
          <span className="@max-lg:sr-only">{t.share}</span>
        </Button>
      )}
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
