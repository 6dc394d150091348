import { type SubmitEvent, useEffect, useState } from 'react';
import { QuestionFiles } from '@/components/attachments/question-files';
import { focusComposer } from '@/components/composer/focus-composer';
import { MessageInput } from '@/components/composer/message-input';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { useSendContext } from '@/components/use-chat';
import { sendQuestion } from '@/lib/client/conversations/sending/send';
import { readDraft, writeDraft } from '@/lib/client/storage/drafts';
import { questionFiles, questionText } from '@/lib/client/storage/records';
import type { Problem } from '@/lib/core/errors/app-error';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import type { QuestionRecord } from '@/lib/core/protocol/stored-records';

/** While this draft exists, the question's edit box is open. */
export const editDraftName = ({ conversationId, id }: QuestionRecord) =>
  `${conversationId}:edit:${id}`;

function focusAtEnd(input: HTMLTextAreaElement | null) {
  input?.focus();
  input?.setSelectionRange(input.value.length, input.value.length);
}

export function QuestionEditor({
  question,
  onClose,
}: {
  question: QuestionRecord;
  onClose(): void;
}) {
  const t = useMessages(chatMessages);
  const { cancel } = useMessages(commonMessages);
  const context = useSendContext();
  const draftName = editDraftName(question);
  const [text, setText] = useState(() => readDraft(draftName) || questionText(question));
  const [files, setFiles] = useState(() => questionFiles(question));
  const isEmpty = !text.trim() && files.length === 0;
  const [problem, setProblem] = useState<Problem>();

  useEffect(() => writeDraft(draftName, text), [draftName, text]);

  const close = () => {
    writeDraft(draftName, '');
    onClose();
    focusComposer();
  };

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (isEmpty) return;
    const refusal = sendQuestion(text.trim(), context, question, files);
    if (refusal) setProblem(refusal);
    else close();
  };

  return (
    <form
      onSubmit={submit}
      onKeyDown={(event) => {
        // In a file's preview, Escape closes only that.
        if (event.key !== 'Escape' || document.querySelector('dialog:modal')) return;
        event.preventDefault();
        close();
      }}
      className="mb-4 grid gap-2 rounded-2xl border border-accent/70 bg-surface p-3"
    >
      <QuestionFiles
        conversationId={question.conversationId}
        files={files}
        onRemove={(file) => setFiles(files.filter((one) => one !== file))}
      />
      <MessageInput
        ref={focusAtEnd}
        aria-label={t.editMessage}
        value={text}
        onChange={(event) => setText(event.target.value)}
        className="px-1"
      />
      {problem && <ProblemNote role="alert" problem={problem} />}
      <div className="flex justify-end gap-2">
        <Button onClick={close}>{cancel}</Button>
        <Button type="submit" variant="primary" disabled={isEmpty}>
          {t.send}
        </Button>
      </div>
    </form>
  );
}
