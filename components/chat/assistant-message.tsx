import { RefreshCw } from 'lucide-react';
import { memo, useSyncExternalStore } from 'react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import type { LiveReply } from '@/lib/conversations/live-reply';
import { regenerate } from '@/lib/conversations/send';
import { chatMessages } from '@/lib/i18n/messages/chat';
import { textOf } from '@/lib/stream/reply';
import { ReplyBody } from './reply-body';
import { ReplyFacts } from './reply-facts';
import { useSendContext } from './use-chat';
import { type VersionPlace, VersionSwitch } from './version-switch';

export const AssistantMessage = memo(function AssistantMessage({
  live,
  isLast,
  ...place
}: VersionPlace & { live: LiveReply; isLast: boolean }) {
  const t = useMessages(chatMessages);
  const context = useSendContext();
  const reply = useSyncExternalStore(live.subscribe, live.getReply, live.getReply);

  return (
    <div data-role="assistant" data-status={reply.status} className="message reading-column pt-1.5">
      <ReplyBody live={live} reply={reply} isLast={isLast} />
      <div className="mt-1.5 -ml-2 flex min-h-9 flex-wrap items-center">
        {reply.status !== 'streaming' && (
          <>
            <VersionSwitch messageId={live.id} {...place} />
            {reply.parts.some(({ kind }) => kind === 'text') && (
              <CopyButton getText={() => textOf(reply)} />
            )}
            <IconButton label={t.regenerate} onClick={() => regenerate(live, context)}>
              <RefreshCw />
            </IconButton>
            <ReplyFacts reply={reply} />
          </>
        )}
      </div>
    </div>
  );
});
