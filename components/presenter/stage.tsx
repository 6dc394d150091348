import { memo, useLayoutEffect } from 'react';
import { QuestionFiles } from '@/components/attachments/question-files';
import { QuestionBubble } from '@/components/reply/question-bubble';
import { ReplyBody } from '@/components/reply/reply-body';
import { ReplyFacts } from '@/components/reply/reply-facts';
import { useFollow } from '@/components/ui/use-follow';
import type { Message } from '@/lib/client/conversations/state/thread';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { questionFiles, questionText } from '@/lib/client/storage/records';
import { useSlowMotion } from './use-slow-motion';

interface StageProps {
  messages: Message[];
  slow: boolean;
}

/** The conversation, without the controls and the costs that a room doesn't need to see. */
export function Stage({ messages, slow }: StageProps) {
  const { scrollerRef, contentRef, follow } = useFollow();
  useLayoutEffect(() => {
    if (messages.length > 0) follow();
  }, [messages.length, follow]);

  const draw = (message: Message) =>
    message.role === 'user' ? (
      <>
        <QuestionFiles
          conversationId={message.conversationId}
          files={questionFiles(message)}
          className="mb-1.5 justify-end"
        />
        {questionText(message) && <QuestionBubble text={questionText(message)} />}
      </>
    ) : (
      <StagedReply live={message} isLast={message === messages.at(-1)} slow={slow} />
    );

  return (
    <div className="relative min-h-0 flex-1">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div ref={scrollerRef} tabIndex={0} className="thread -outline-offset-2">
        <div ref={contentRef} className="pb-2">
          {messages.map((message) => (
            <div key={message.id} className="message reading-column py-2">
              {draw(message)}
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
        {reply.status !== 'streaming' && <ReplyFacts reply={{ ...reply, usage: undefined }} />}
      </div>
    </div>
  );
});
