import { Check } from 'lucide-react';
import { type SubmitEvent, useMemo, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { useChat, useReply, useSendContext } from '@/components/use-chat';
import { approve, deny } from '@/lib/client/conversations/sending/decide';
import { earlierRuns } from '@/lib/client/conversations/sending/earlier-runs';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { readDraft, writeDraft } from '@/lib/client/storage/drafts';
import { approvalMessages } from '@/lib/core/i18n/messages/approval';
import type { CallPart } from '@/lib/core/reply/reply';
import { findFaults } from '@/lib/core/schema/validate';
import { EarlierRuns } from './earlier-runs';
import { FieldGroup } from './field-group';

export default function ApprovalForm({ live, call }: { live: LiveReply; call: CallPart }) {
  const t = useMessages(approvalMessages);
  const context = useSendContext();
  const busy = useReply(live, ({ status }) => status === 'streaming');
  const thread = useChat(({ threads }) => threads.get(live.record.conversationId));
  const draftName = `${live.record.conversationId}:${call.id}`;
  const [input, setInput] = useState<unknown>(
    () => JSON.parse(readDraft(draftName) || 'null') ?? call.input,
  );
  const change = (edit: unknown) => {
    setInput(edit);
    writeDraft(draftName, JSON.stringify(edit));
  };

  const schema = call.spec?.schema ?? {};
  const edited = JSON.stringify(input) !== JSON.stringify(call.input);
  // The server has accepted what the model wrote, and may be more lenient than the schema.
  const faults = useMemo(() => (edited ? findFaults(schema, input) : []), [edited, schema, input]);
  const runs = thread ? earlierRuns(thread, live.id).filter(({ name }) => name === call.name) : [];

  const decide = (send: () => void) => {
    writeDraft(draftName, '');
    send();
  };

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (faults.length > 0)
      event.currentTarget.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
    else decide(() => approve(live, call, input, context));
  };

  return (
    <form onSubmit={submit} noValidate className="border-t">
      {runs.length > 0 && <EarlierRuns runs={runs} />}
      <div className="px-4 py-2.5">
        <FieldGroup schema={schema} value={input} path={[]} faults={faults} onChange={change} />
      </div>
      {call.problem && (
        <ProblemNote role="alert" problem={call.problem} className="border-t bg-bad/4 p-4" />
      )}
      <div className="flex flex-wrap items-center justify-end gap-2 border-t bg-warn/4 px-4 py-3">
        <p role="status" className="min-w-40 flex-1 text-sm text-soft leading-5">
          {faults.length > 0 ? t.fixFirst : edited ? t.edited : t.hint}
        </p>
        <div className="flex gap-2">
          <Button disabled={busy} onClick={() => decide(() => deny(live, call, context))}>
            {t.deny}
          </Button>
          <Button type="submit" variant="primary" disabled={busy}>
            <Check />
            {t.approve}
          </Button>
        </div>
      </div>
    </form>
  );
}
