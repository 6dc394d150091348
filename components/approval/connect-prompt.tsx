import { ArrowUpRight, Plug } from 'lucide-react';
import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { fetchJson } from '@/lib/client/reply/fetch-json';
import type { AppError, Problem } from '@/lib/core/errors/app-error';
import { accountMessages } from '@/lib/core/i18n/messages/account';
import type { TurnData } from '@/lib/core/protocol/turn-event';
import { FormFooter } from './form-footer';

/** A call that waits for the person to connect their account. It goes on once the server has it. */
export function ConnectPrompt({ question }: { question: TurnData['question'] }) {
  const t = useMessages(accountMessages);
  const { turnId, id, source } = question;
  const [opened, setOpened] = useState(false);
  const [problem, setProblem] = useState<Problem>();

  function connect() {
    // With no opener, the service's page can't steer this one.
    window.open(`/api/auth/connect?${new URLSearchParams({ source })}`, '_blank', 'noopener');
    setOpened(true);
  }

  function decline() {
    fetchJson(`/api/turns/${turnId}`, { questionId: id, action: 'decline' }).catch(
      (error: AppError) => setProblem(error.problem),
    );
  }

  return (
    <div className="border-t">
      <div className="flex gap-2.5 bg-warn/8 px-4 py-3 text-sm leading-6">
        <Plug className="mt-1 size-4 shrink-0 text-warn" />
        <div role="alert" className="wrap-anywhere min-w-0 flex-1">
          <p className="font-medium">{t.connectTitle(source)}</p>
          <p className="text-soft">{t.connectHint}</p>
        </div>
      </div>
      {problem && <ProblemNote role="alert" problem={problem} className="border-t bg-bad/4 p-4" />}
      <FormFooter status={opened ? t.waiting : t.opensTab}>
        <Button onClick={decline}>{t.notNow}</Button>
        <Button variant="primary" onClick={connect}>
          {t.connect}
          <ArrowUpRight />
        </Button>
      </FormFooter>
    </div>
  );
}
