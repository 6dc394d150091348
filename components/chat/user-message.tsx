import { Pencil } from 'lucide-react';
import { memo, useState } from 'react';
import { QuestionFiles } from '@/components/attachments/question-files';
import { useMessages } from '@/components/locale';
import { QuestionBubble } from '@/components/reply/question-bubble';
import { IconButton } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { readDraft } from '@/lib/client/storage/drafts';
import { questionFiles, questionText } from '@/lib/client/storage/records';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import type { QuestionRecord } from '@/lib/core/protocol/stored-records';
import { editDraftName, QuestionEditor } from './question-editor';
import { useDrawn } from './use-drawn';
import { type VersionPlace, VersionSwitch } from './version-switch';

export const UserMessage = memo(function UserMessage({
  question,
  wanted,
  ...place
}: VersionPlace & { question: QuestionRecord; wanted: boolean }) {
  const t = useMessages(chatMessages);
  const [editing, setEditing] = useState(() => readDraft(editDraftName(question)) !== '');
  const drawn = useDrawn(wanted);
  const text = questionText(question);
  return (
    <div data-message={question.id} className="message reading-column pt-3">
      {editing ? (
        <QuestionEditor question={question} onClose={() => setEditing(false)} />
      ) : (
        <>
          <QuestionFiles
            conversationId={question.conversationId}
            files={questionFiles(question)}
            className="mb-1.5 justify-end"
          />
          {text && <QuestionBubble text={text} />}
          <div className="flex h-9 pointer-coarse:h-11 items-center justify-end print:invisible">
            {drawn && (
              <>
                {text && <CopyButton className="on-hover" getText={() => text} />}
                <IconButton className="on-hover" label={t.edit} onClick={() => setEditing(true)}>
                  <Pencil />
                </IconButton>
              </>
            )}
            <VersionSwitch messageId={question.id} {...place} />
          </div>
        </>
      )}
    </div>
  );
});
