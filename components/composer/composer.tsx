import { ArrowUp, Columns2, Square } from 'lucide-react';
import {
  lazy,
  type SubmitEvent,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useState,
} from 'react';
import { AttachButton } from '@/components/attachments/attach-button';
import { useDraftFiles } from '@/components/attachments/use-draft-files';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { OnDemand } from '@/components/ui/on-demand';
import { ProblemNote } from '@/components/ui/problem-note';
import { useChat, useSendContext } from '@/components/use-chat';
import { stopReplies } from '@/lib/client/conversations/receiving/stop-replies';
import { sendQuestion } from '@/lib/client/conversations/sending/send';
import { chatStore } from '@/lib/client/conversations/state/chat-store';
import { readDraft, watchDraft, writeDraft } from '@/lib/client/storage/drafts';
import type { Problem } from '@/lib/core/errors/app-error';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { focusComposer } from './focus-composer';
import { MessageInput } from './message-input';

const FileTray = lazy(() => import('@/components/attachments/file-tray'));
const ModelTray = lazy(() => import('./model-tray'));

const askModels = (on: boolean) => chatStore.setState({ nextModels: on ? [] : undefined });

interface ComposerProps {
  /** Undefined until the page has started. */
  conversationId?: string | null;
  /** False while the conversation is being read from storage. */
  ready: boolean;
  busy: boolean;
  /** Several models gave the last answer, and one must be picked before the next question. */
  mustPick?: boolean;
  canCompare?: boolean;
}

export function Composer({ conversationId, ready, busy, mustPick, canCompare }: ComposerProps) {
  const t = useMessages(chatMessages);
  const context = useSendContext();
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<Problem>();
  const enabled = ready && conversationId !== undefined;
  const draft = useDraftFiles(enabled);
  /** Set if Send was pressed while files were still uploading: the number of files at that moment. */
  const [awaited, setAwaited] = useState(0);
  const cannotSend = mustPick || (!text.trim() && draft.usable === 0);
  const comparing = useChat(({ nextModels }) => nextModels !== undefined);

  useLayoutEffect(() => {
    if (!enabled) return;
    setText(readDraft(conversationId));
    setProblem(undefined);
    setAwaited(0);
    focusComposer();
    return watchDraft(conversationId, setText);
  }, [conversationId, enabled]);

  // Approve, Retry and Regenerate all start a turn, and vanish with the focus that they had.
  useEffect(() => {
    if (busy && document.activeElement === document.body) focusComposer();
  }, [busy]);

  const change = (typed: string) => {
    setText(typed);
    setProblem(undefined);
    setAwaited(0);
    writeDraft(conversationId ?? null, typed);
  };

  const send = () => {
    const refusal = sendQuestion(text.trim(), context, undefined, draft.parts);
    if (refusal) return setProblem(refusal);
    change('');
    draft.sent();
  };

  const endWait = useEffectEvent(() => {
    setAwaited(0);
    // If a file failed while Send was waiting, the message is not sent without it.
    if (!busy && draft.usable === awaited) send();
  });
  useEffect(() => {
    if (awaited > 0 && (!draft.uploading || draft.usable !== awaited)) endWait();
  }, [awaited, draft.uploading, draft.usable]);

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (busy || cannotSend) return;
    if (draft.uploading) setAwaited(draft.usable);
    else send();
  };

  return (
    <>
      {problem && (
        <ProblemNote role="alert" problem={problem} className="mb-2 rounded-xl bg-bad/6 p-3" />
      )}
      <form
        onSubmit={submit}
        className="flex flex-wrap items-end rounded-2xl border border-line-strong bg-surface px-2.5 pointer-coarse:px-1.5 shadow-card transition-colors has-[textarea:focus]:border-accent/70"
      >
        {canCompare && comparing && (
          <OnDemand onClose={() => askModels(false)}>
            <ModelTray />
          </OnDemand>
        )}
        {(draft.files.length > 0 || draft.dragging) && (
          <OnDemand onClose={draft.forget}>
            <FileTray
              owner={draft.owner}
              files={draft.files}
              dragging={draft.dragging}
              awaited={awaited > 0}
              onRemoved={focusComposer}
            />
          </OnDemand>
        )}
        <AttachButton
          disabled={!enabled}
          onPick={(files) => {
            draft.add(files);
            focusComposer();
          }}
        />
        <MessageInput
          name="message"
          aria-label={t.message}
          placeholder={mustPick ? t.pickFirst : t.placeholder}
          disabled={!enabled}
          value={text}
          onChange={(event) => change(event.target.value)}
          className="py-4 pr-2 pl-1"
        />
        {canCompare && (
          <IconButton
            label={t.compare}
            aria-pressed={comparing}
            disabled={!enabled}
            onClick={() => askModels(!comparing)}
            className="mr-1 mb-2.5 size-9 rounded-xl pointer-coarse:mb-1.5"
          >
            <Columns2 />
          </IconButton>
        )}
        <IconButton
          label={busy ? t.stop : t.send}
          variant="primary"
          disabled={!busy && cannotSend}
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
