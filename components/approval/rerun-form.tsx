import { Play } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { useChat, useSendContext } from '@/components/use-chat';
import { runOwnStep } from '@/lib/client/conversations/sending/own-step';
import { writeDraft } from '@/lib/client/storage/drafts';
import type { Problem } from '@/lib/core/errors/app-error';
import { approvalMessages } from '@/lib/core/i18n/messages/approval';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { type CallPart, callsOf } from '@/lib/core/reply/reply';
import { SchemaForm } from './form/schema-form';
import { useSchemaForm } from './form/use-schema-form';
import { FormFooter } from './form-footer';

interface RerunFormProps {
  conversationId: string;
  call: CallPart;
  onClose(): void;
}

/** A finished read's arguments, to change and run with no model. It stays open until they have worked. */
export function RerunForm({ conversationId, call, onClose }: RerunFormProps) {
  const t = useMessages(cardMessages);
  const { cancel } = useMessages(commonMessages);
  const { fixFirst } = useMessages(approvalMessages);
  const context = useSendContext();
  const busy = useChat(({ busyIds }) => busyIds.includes(conversationId));
  const [problem, setProblem] = useState<Problem>();
  const draftName = `${conversationId}:${call.id}:again`;
  function close() {
    writeDraft(draftName, '');
    onClose();
  }

  const { form, fields } = useSchemaForm({
    rules: call.spec?.schema,
    start: () => call.input,
    draftName,
    accepted: call.input,
    async onSubmit(input) {
      setProblem(undefined);
      const run = { tool: call.name, input: Object(input) };
      const reply = await runOwnStep(conversationId, run, context);
      const [made] = reply ? callsOf(reply) : [];
      if (made?.state === 'done') close();
      else setProblem(made?.problem ?? reply?.problem);
    },
  });
  const { ref } = form;
  useEffect(() => ref.current?.querySelector<HTMLElement>('textarea, input')?.focus(), [ref]);

  return (
    <form {...form} className="border-t">
      <div className="px-4 py-3">
        <SchemaForm {...fields} />
      </div>
      {problem && <ProblemNote problem={problem} className="border-t bg-bad/4 p-4" />}
      <FormFooter status={fields.faults.length > 0 ? fixFirst : t.runHint} isQuiet>
        <Button onClick={close}>{cancel}</Button>
        <Button type="submit" variant="primary" disabled={busy}>
          <Play />
          {t.run}
        </Button>
      </FormFooter>
    </form>
  );
}
