import { Check, Undo2 } from 'lucide-react';
import { use, useMemo, useRef } from 'react';
import { useMessages } from '@/components/locale';
import { ShowsRaw } from '@/components/tool-card/approval-slot';
import { RawJson } from '@/components/tool-card/raw-json';
import { Button, IconButton } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { useReply, useSendContext } from '@/components/use-chat';
import { approve, deny } from '@/lib/client/conversations/sending/decide';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { writeDraft } from '@/lib/client/storage/drafts';
import { approvalMessages } from '@/lib/core/i18n/messages/approval';
import type { RowChoice } from '@/lib/core/protocol/batch';
import type { CallPart } from '@/lib/core/reply/reply';
import { BatchForm } from './batch-form';
import { Cautions } from './cautions';
import { ConnectPrompt } from './connect-prompt';
import { SchemaForm } from './form/schema-form';
import { useSchemaForm } from './form/use-schema-form';
import { FormFooter } from './form-footer';
import { QuestionForm } from './question-form';
import { RemainingRows } from './remaining-rows';
import { RerunForm } from './rerun-form';
import { useWaitingForm } from './waiting-forms';

interface CallFormProps {
  live: LiveReply;
  call: CallPart;
}

/** The form that a call waits on: its approval or its tool's question. A finished one's runs it again. */
export default function CallForm({ live, call, onClose }: CallFormProps & { onClose?(): void }) {
  const { question } = call;
  if (onClose)
    return <RerunForm conversationId={live.record.conversationId} {...{ call, onClose }} />;
  if (call.state === 'running' && question?.connect) {
    return <ConnectPrompt key={question.id} question={question} />;
  }
  if (call.state === 'done')
    return <RemainingRows conversationId={live.record.conversationId} call={call} />;
  if (call.state === 'approval' && call.batch) return <BatchApproval live={live} call={call} />;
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
  const draftName = `${live.record.conversationId}:${call.id}`;

  const { form, fields, json, edited, undoEdits, check, value } = useSchemaForm({
    rules: useMemo(
      () => call.spec && { ...call.spec.schema, ...call.rules },
      [call.spec, call.rules],
    ),
    start: (draft) => draft ?? call.input,
    draftName,
    accepted: call.proposed,
    onSubmit(input) {
      writeDraft(draftName, '');
      approve(live, [{ call, input }], context);
    },
  });
  useWaitingForm(call.id, () => (check() ? { call, input: value } : undefined));

  return (
    <form {...form} className="border-t">
      <Cautions live={live} call={call} />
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
        <Button disabled={busy} onClick={() => deny(live, [call], context)}>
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

function BatchApproval({ live, call }: CallFormProps) {
  const t = useMessages(approvalMessages);
  const context = useSendContext();
  const busy = useReply(live, ({ status }) => status === 'streaming');
  const chosen = useRef<RowChoice>(undefined);
  useWaitingForm(
    call.id,
    () => chosen.current && { call, input: call.input, choice: chosen.current },
  );
  return (
    <div className="border-t">
      <Cautions live={live} call={call} />
      <BatchForm
        call={call}
        conversationId={live.record.conversationId}
        busy={busy}
        chosen={chosen}
        onRun={(choice) => approve(live, [{ call, input: call.input, choice }], context)}
      >
        <Button disabled={busy} onClick={() => deny(live, [call], context)}>
          {t.deny}
        </Button>
      </BatchForm>
    </div>
  );
}
