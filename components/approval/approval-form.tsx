import { Check, ShieldAlert, Undo2 } from 'lucide-react';
import { use, useMemo } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { ShowsRaw } from '@/components/tool-card/approval-slot';
import { RawJson } from '@/components/tool-card/raw-json';
import { Button, IconButton } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { useChat, useReply, useSendContext } from '@/components/use-chat';
import { approve, deny } from '@/lib/client/conversations/sending/decide';
import { earlierRuns } from '@/lib/client/conversations/sending/earlier-runs';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { writeDraft } from '@/lib/client/storage/drafts';
import { approvalMessages } from '@/lib/core/i18n/messages/approval';
import type { CallPart } from '@/lib/core/reply/reply';
import { callsOf, isInDoubt } from '@/lib/core/reply/reply';
import { ConnectPrompt } from './connect-prompt';
import { EarlierRuns } from './earlier-runs';
import { SchemaForm } from './form/schema-form';
import { useSchemaForm } from './form/use-schema-form';
import { FormFooter } from './form-footer';
import { QuestionForm } from './question-form';

interface CallFormProps {
  live: LiveReply;
  call: CallPart;
}

/** The form that a call waits on: its approval, or once it runs, its tool's question. */
export default function CallForm({ live, call }: CallFormProps) {
  const { question } = call;
  if (call.state === 'running' && question?.connect) {
    return <ConnectPrompt key={question.id} question={question} />;
  }
  return call.state === 'running' && question ? (
    <QuestionForm
      key={question.id}
      conversationId={live.record.conversationId}
      question={question}
    />
  ) : (
    <ApprovalForm live={live} call={call} />
  );
}

function ApprovalForm({ live, call }: CallFormProps) {
  const t = useMessages(approvalMessages);
  const context = useSendContext();
  const showsRaw = use(ShowsRaw);
  const busy = useReply(live, ({ status }) => status === 'streaming');
  const thread = useChat(({ threads }) => threads.get(live.record.conversationId));
  const inDoubt = thread?.messages.flatMap((one) =>
    one.role === 'assistant' ? callsOf(one.getReply()).filter(isInDoubt) : [],
  );
  const runs = [
    ...new Set([...(thread ? earlierRuns(thread, live.id) : []), ...(inDoubt ?? [])]),
  ].filter(({ name }) => name === call.name);

  const draftName = `${live.record.conversationId}:${call.id}`;

  const { form, fields, json, edited, undoEdits } = useSchemaForm({
    rules: useMemo(
      () => call.spec && { ...call.spec.schema, ...call.rules },
      [call.spec, call.rules],
    ),
    start: (draft) => draft ?? call.input,
    draftName,
    accepted: call.proposed,
    onSubmit(value) {
      writeDraft(draftName, '');
      approve(live, call, value, context);
    },
  });

  return (
    <form {...form} className="border-t">
      {call.caution && <Caution {...call.caution} />}
      {runs.length > 0 && <EarlierRuns runs={runs} />}
      <div className="px-4 py-3">
        <SchemaForm {...fields} />
      </div>
      {showsRaw && (
        <RawJson call={edited || call.corrected ? { ...call, corrected: json } : call} />
      )}
      {call.problem && (
        <ProblemNote role="alert" problem={call.problem} className="border-t bg-bad/4 p-4" />
      )}
      <FormFooter status={fields.faults.length > 0 ? t.fixFirst : edited ? t.edited : t.hint}>
        {edited && (
          <IconButton label={t.undoEdits} onClick={undoEdits}>
            <Undo2 />
          </IconButton>
        )}
        <Button disabled={busy} onClick={() => deny(live, call, context)}>
          {t.deny}
        </Button>
        <Button
          type="submit"
          variant="primary"
          disabled={busy}
          // The form can appear under a double click, whose second click must not land on Approve.
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          <Check />
          {t.approve}
        </Button>
      </FormFooter>
    </form>
  );
}

function Caution({ message, detail }: NonNullable<CallPart['caution']>) {
  const locale = useLocale();
  return (
    <div
      role="note"
      data-caution
      className="flex gap-2.5 border-b bg-warn/12 px-4 py-3 text-sm leading-6"
    >
      <ShieldAlert className="mt-1 size-4 shrink-0 text-warn" />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">{message[locale]}</p>
        {detail && (
          <p className="mt-2 whitespace-pre-wrap rounded-lg border bg-surface px-3 py-2 font-mono text-xs leading-5">
            {detail}
          </p>
        )}
      </div>
    </div>
  );
}
