import { ThumbsDown } from 'lucide-react';
import { lazy, useState } from 'react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { OnDemand } from '@/components/ui/on-demand';
import { useDraft } from '@/components/ui/use-draft';
import { feedbackMessages } from '@/lib/core/i18n/messages/feedback';
import type { Reply } from '@/lib/core/reply/reply';

const FeedbackDialog = lazy(() => import('./feedback-dialog'));

interface FeedbackButtonProps {
  reply: Reply;
  draftName: string;
  getQuestions(): string[];
}

export default function FeedbackButton({ reply, draftName, getQuestions }: FeedbackButtonProps) {
  const t = useMessages(feedbackMessages);
  const [questions, setQuestions] = useState<string[]>();
  const [comment, setComment] = useDraft(draftName);
  const [isSent, setSent] = useState(false);
  const close = () => setQuestions(undefined);

  return (
    <>
      <IconButton label={t.title} onClick={() => setQuestions(getQuestions())}>
        <ThumbsDown className={isSent ? 'fill-accent/20 text-accent' : undefined} />
      </IconButton>
      <span role="status" className="text-accent text-xs not-empty:pr-1">
        {isSent && t.sent}
      </span>
      {questions && (
        <OnDemand onClose={close}>
          <FeedbackDialog
            reply={reply}
            questions={questions}
            comment={comment}
            onComment={setComment}
            onClose={close}
            onSent={() => {
              setSent(true);
              setComment('');
              close();
            }}
          />
        </OnDemand>
      )}
    </>
  );
}
