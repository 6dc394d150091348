import { MessageCircleQuestion } from 'lucide-react';
import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { fetchJson } from '@/lib/client/reply/fetch-json';
import { writeDraft } from '@/lib/client/storage/drafts';
import type { AppError, Problem } from '@/lib/core/errors/app-error';
import { questionMessages } from '@/lib/core/i18n/messages/question';
import { isObject } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { TurnData } from '@/lib/core/protocol/turn-event';
import { SchemaForm } from './form/schema-form';
import { useSchemaForm } from './form/use-schema-form';
import { FormFooter } from './form-footer';

interface QuestionFormProps {
  conversationId: string;
  question: TurnData['question'];
}

/** What a running tool asks of the person. The words are its source's, and are shown as such. */
export function QuestionForm({ conversationId, question }: QuestionFormProps) {
  const t = useMessages(questionMessages);
  const { turnId, id, source, message, schema } = question;
  const [sent, setSent] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const draftName = `${conversationId}:${id}`;

  function answer(action: 'accept' | 'decline', content?: unknown) {
    setSent(true);
    setProblem(undefined);
    fetchJson(`/api/turns/${turnId}`, { questionId: id, action, content }).then(
      () => writeDraft(draftName, ''),
      (error: AppError) => {
        setSent(false);
        setProblem(error.problem);
      },
    );
  }

  const { form, fields } = useSchemaForm({
    rules: schema,
    start: (draft) => everyField(schema, draft),
    draftName,
    onSubmit: (content) => answer('accept', content),
  });

  return (
    <form {...form} aria-label={t.asks(source)} className="border-t">
      <div className="flex gap-2.5 bg-warn/8 px-4 py-3 text-sm leading-6">
        <MessageCircleQuestion className="mt-1 size-4 shrink-0 text-warn" />
        <div role="alert" className="wrap-anywhere min-w-0 flex-1">
          <p className="font-medium">{t.asks(source)}</p>
          <blockquote className="whitespace-pre-wrap text-soft">{message}</blockquote>
        </div>
      </div>
      {Object.keys(schema.properties ?? {}).length > 0 && (
        <div className="border-t px-4 py-3">
          <SchemaForm {...fields} />
        </div>
      )}
      {problem && <ProblemNote role="alert" problem={problem} className="border-t bg-bad/4 p-4" />}
      <FormFooter status={fields.faults.length > 0 ? t.fixFirst : t.goesTo(source)}>
        <Button disabled={sent} onClick={() => answer('decline')}>
          {t.decline}
        </Button>
        <Button type="submit" variant="primary" disabled={sent}>
          {t.send}
        </Button>
      </FormFooter>
    </form>
  );
}

/** Optional ones too, as each is being asked for. MCP has the client fill in the defaults. */
function everyField({ properties = {} }: FieldSchema, draft: unknown) {
  const values = Object.entries(properties).map(([key, field]) => [
    key,
    isObject(draft) ? draft[key] : field.default,
  ]);
  return Object.fromEntries(values);
}
