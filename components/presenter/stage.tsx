import { memo, useLayoutEffect } from 'react';
import { QuestionBubble } from '@/components/chat/question-bubble';
import { ReplyBody } from '@/components/chat/reply-body';
import { ReplyFacts } from '@/components/chat/reply-facts';
import { useFollow } from '@/components/ui/use-follow';
import type { LiveReply } from '@/lib/conversations/live-reply';
import type { Message } from '@/lib/conversations/thread';
import { useSlowMotion } from './use-slow-motion';

/** The conversation, without the controls that a room doesn't need to see. */
export function Stage({ messages, slow }: { messages: Message[]; slow: boolean }) {
  const { scrollerRef, contentRef, follow } = useFollow();
  useLayoutEffect(() => {
    if (messages.length > 0) follow();
  }, [messages.length, follow]);

  return (
    <div className="relative min-h-0 flex-1">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div ref={scrollerRef} tabIndex={0} className="thread -outline-offset-2">
        <div ref={contentRef} className="pb-2">
          {messages.map((message) => (
            <div key={message.id} className="message reading-column py-2">
              {message.role === 'user' ? (
                <QuestionBubble text={message.text} />
              ) : (
                <StagedReply live={message} isLast={message === messages.at(-1)} slow={slow} />
              )}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

interface StagedReplyProps {
  live: LiveReply;
  isLast: boolean;
  slow: boolean;
}

const StagedReply = memo(function StagedReply({ live, isLast, slow }: StagedReplyProps) {
  const reply = useSlowMotion(live, slow && isLast);
  return (
    <div data-role="assistant" data-status={reply.status}>
      <ReplyBody live={live} reply={reply} isLast={isLast} />
      <div className="-ml-2 flex min-h-8 items-center">
        {reply.status !== 'streaming' && <ReplyFacts reply={reply} />}
      </div>
    </div>
  );
});
