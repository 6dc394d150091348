import { ArrowDown } from 'lucide-react';
import { Fragment, lazy, useLayoutEffect } from 'react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { OnDemand } from '@/components/ui/on-demand';
import { useFollow } from '@/components/ui/use-follow';
import { useReply } from '@/components/use-chat';
import type { BranchStep } from '@/lib/client/conversations/state/branches';
import { showComparison } from '@/lib/client/conversations/state/comparisons';
import type { Message } from '@/lib/client/conversations/state/thread';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { AssistantMessage } from './assistant-message';
import { useReached } from './use-drawn';
import { useSought } from './use-sought';
import { UserMessage } from './user-message';

const Comparison = lazy(() => import('@/components/compare/comparison'));

/** The newest messages, which are drawn in full as soon as a conversation opens. */
const RECENT_MESSAGES = 4;

interface MessageListProps {
  branch: BranchStep<Message>[];
  lastReply?: LiveReply;
  busy: boolean;
  /** The reply that is shown among those it is compared with. */
  comparedId: string;
}

export function MessageList({ branch, lastReply, busy, comparedId }: MessageListProps) {
  const t = useMessages(chatMessages);
  const { scrollerRef, contentRef, following, follow } = useFollow();
  const contextStart = useReply(lastReply, (reply) => reply.contextStart);

  useLayoutEffect(() => {
    if (busy) follow();
  }, [busy, follow]);
  // Runs before the first frame, so that the messages at the top are not drawn only to be scrolled away.
  const hasMessages = branch.length > 0;
  useLayoutEffect(() => {
    if (hasMessages) follow();
  }, [hasMessages, follow]);
  const soughtId = useSought(follow);
  const isReached = useReached(contentRef);

  return (
    <div className="relative min-h-0 flex-1">
      <div ref={scrollerRef} className="thread">
        <div ref={contentRef} className="pt-3 pb-6">
          {branch.map(({ message, versions }, position) => {
            const index = versions.indexOf(message);
            const place = {
              wanted:
                isReached(message.id) ||
                message.id === soughtId ||
                position >= branch.length - RECENT_MESSAGES,
              version: index + 1,
              versionCount: versions.length,
              previousId: versions[index - 1]?.id,
              nextId: versions[index + 1]?.id,
            };
            return (
              <Fragment key={message.id}>
                {message.id === contextStart && (
                  <p className="reading-column flex items-center gap-3 py-4 text-center text-muted text-xs before:h-px before:flex-1 before:bg-line after:h-px after:flex-1 after:bg-line">
                    {t.contextStart}
                  </p>
                )}
                {message.role === 'user' ? (
                  <UserMessage question={message} {...place} />
                ) : message.id === comparedId ? (
                  <OnDemand onClose={() => showComparison(message.record.conversationId)}>
                    <Comparison live={message} follow={follow} />
                  </OnDemand>
                ) : (
                  <AssistantMessage live={message} isLast={message === lastReply} {...place} />
                )}
              </Fragment>
            );
          })}
        </div>
      </div>
      {!following && (
        <IconButton
          label={t.toLatest}
          variant="outline"
          onClick={() => follow()}
          className="absolute inset-x-0 bottom-3 mx-auto animate-rise rounded-full! shadow-card print:hidden"
        >
          <ArrowDown />
        </IconButton>
      )}
    </div>
  );
}
