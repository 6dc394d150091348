import { useActionState, useEffect, useId, useRef, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ProblemNote } from '@/components/ui/problem-note';
import { useSendContext } from '@/components/use-chat';
import { fetchJson } from '@/lib/client/reply/fetch-json';
import type { AppError } from '@/lib/core/errors/app-error';
import { feedbackError } from '@/lib/core/errors/feedback';
import { testableCalls } from '@/lib/core/eval-cases/write-case';
import {
  type Feedback,
  MAX_COMMENT_LENGTH,
  MAX_FEEDBACK_BYTES,
  writeDraft,
} from '@/lib/core/eval-cases/write-draft';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { feedbackMessages } from '@/lib/core/i18n/messages/feedback';
import { type Reply, textOf } from '@/lib/core/reply/reply';

const MAX_REPLY_LENGTH = 2000;
const EXTRAS = ['earlier', 'calls', 'reply'] as const;

interface FeedbackDialogProps {
  reply: Reply;
  questions: string[];
  comment: string;
  onComment(comment: string): void;
  onSent(): void;
  onClose(): void;
}

export default function FeedbackDialog({
  reply,
  questions,
  comment,
  onComment,
  onSent,
  onClose,
}: FeedbackDialogProps) {
  const t = useMessages(feedbackMessages);
  const { cancel } = useMessages(commonMessages);
  const { user } = useSendContext().deployment;
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.focus(), []);

  const [wanted, setWanted] = useState({ earlier: true, calls: true, reply: true });
  const all = readExtras(reply, questions);
  const feedback: Feedback = {
    comment: comment.trim(),
    model: reply.model,
    // A case needs a prompt, and a question may be a file alone.
    prompt: questions.at(-1)?.trim() || '(a file)',
    earlier: wanted.earlier ? all.earlier : [],
    calls: wanted.calls ? all.calls : [],
    reply: wanted.reply ? all.reply : '',
  };
  const [problem, submit, pending] = useActionState(
    () =>
      send(feedback).then(
        () => void onSent(),
        (error: AppError) => error.problem,
      ),
    undefined,
  );

  const footer = (
    <>
      {problem && <ProblemNote role="alert" problem={problem} className="w-full" />}
      <Button onClick={onClose}>{cancel}</Button>
      <Button type="submit" form={id} variant="primary" disabled={pending || !feedback.comment}>
        {t.send}
      </Button>
    </>
  );
  return (
    <Dialog title={t.title} onClose={onClose} footer={footer}>
      <div className="grid grid-cols-1 gap-3 text-sm">
        <form id={id} action={submit}>
          <label htmlFor={`${id}-comment`} className="mb-1.5 block font-medium">
            {t.comment}
          </label>
          <textarea
            ref={field}
            id={`${id}-comment`}
            rows={3}
            maxLength={MAX_COMMENT_LENGTH}
            placeholder={t.placeholder}
            value={comment}
            onChange={(event) => onComment(event.target.value)}
            className="input block resize-none py-2"
          />
        </form>
        <fieldset aria-label={t.include} className="flex flex-wrap gap-x-5 empty:hidden">
          {EXTRAS.filter((name) => all[name].length > 0).map((name) => (
            <label key={name} className="flex min-h-7 pointer-coarse:min-h-11 items-center gap-2">
              <input
                type="checkbox"
                className="size-4"
                checked={wanted[name]}
                onChange={(event) => setWanted({ ...wanted, [name]: event.target.checked })}
              />
              {t[name]}
            </label>
          ))}
        </fieldset>
        <p className="wrap-anywhere text-soft">{t.whatIsSent(user?.email)}</p>
        <pre
          data-draft
          className="wrap-anywhere whitespace-pre-wrap rounded-xl border bg-sunken p-3 font-mono text-xs leading-5"
        >
          {writeDraft(feedback)}
        </pre>
      </div>
    </Dialog>
  );
}

function readExtras(reply: Reply, questions: string[]) {
  const text = textOf(reply);
  return {
    earlier: questions.slice(0, -1).filter((question) => question.trim()),
    calls: testableCalls(reply).map(({ name, input }) => ({ tool: name, args: Object(input) })),
    reply: text.length > MAX_REPLY_LENGTH ? `${text.slice(0, MAX_REPLY_LENGTH)}…` : text,
  };
}

async function send(feedback: Feedback) {
  if (new Blob([JSON.stringify(feedback)]).size > MAX_FEEDBACK_BYTES) {
    throw feedbackError('feedback-too-large', { values: { kilobytes: MAX_FEEDBACK_BYTES / 1024 } });
  }
  await fetchJson('/api/feedback', feedback);
}
