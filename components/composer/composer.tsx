import { ArrowUp, Square } from 'lucide-react';
import { type SubmitEvent, useEffect, useLayoutEffect, useState } from 'react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { useSendContext } from '@/components/use-chat';
import { stopReplies } from '@/lib/client/conversations/receiving/stop-replies';
import { sendQuestion } from '@/lib/client/conversations/sending/send';
import { readDraft, watchDraft, writeDraft } from '@/lib/client/storage/drafts';
import type { Problem } from '@/lib/core/errors/app-error';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { focusComposer } from './focus-composer';
import { MessageInput } from './message-input';

interface ComposerProps {
  /** Undefined until the page has started. */
  conversationId?: string | null;
  /** False while the conversation is being read from storage. */
  ready: boolean;
  busy: boolean;
}

export function Composer({ conversationId, ready, busy }: ComposerProps) {
  const t = useMessages(chatMessages);
  const context = useSendContext();
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<Problem>();
  const enabled = ready && conversationId !== undefined;

  useLayoutEffect(() => {
    if (!enabled) return;
    setText(readDraft(conversationId));
    setProblem(undefined);
    focusComposer();
    return watchDraft(conversationId, setText);
  }, [conversationId, enabled]);

  // Approve, Retry and Regenerate all start a turn, and vanish with the focus that they had.
  useEffect(() => {
    if (busy && document.activeElement === document.body) focusComposer();
  }, [busy]);

  const change = (draft: string) => {
    setText(draft);
    setProblem(undefined);
    writeDraft(conversationId ?? null, draft);
  };

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (busy || !text.trim()) return;
    const refusal = sendQuestion(text.trim(), context);
    if (refusal) setProblem(refusal);
    else change('');
  };

  return (
    <>
      {problem && (
        <ProblemNote role="alert" problem={problem} className="mb-2 rounded-xl bg-bad/6 p-3" />
      )}
      <form
        onSubmit={submit}
        className="flex items-end gap-2 rounded-2xl border border-line-strong bg-surface pr-2.5 pointer-coarse:pr-1.5 shadow-card transition-colors has-[textarea:focus]:border-accent/70"
      >
        <MessageInput
          name="message"
          aria-label={t.message}
          placeholder={t.placeholder}
          disabled={!enabled}
          value={text}
          onChange={(event) => change(event.target.value)}
          className="py-4 pl-4"
        />
        <IconButton
          label={busy ? t.stop : t.send}
          variant="primary"
          disabled={!busy && !text.trim()}
          onClick={(event) => {
            // Send turns into Stop under the pointer, so a double click would do both.
            if (event.detail > 1) return;
            if (busy && conversationId) stopReplies(conversationId);
            else event.currentTarget.form?.requestSubmit();
          }}
          className="mb-2.5 size-9 rounded-xl pointer-coarse:mb-1.5"
        >
          {busy ? <Square className="scale-75 fill-current" /> : <ArrowUp />}
        </IconButton>
      </form>
      <p className="mt-2 text-balance text-center text-muted text-xs leading-4">
        {context.deployment.demo ? t.demoNote : t.realNote}
      </p>
    </>
  );
}
