import { Download, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { QuietNote } from '@/components/ui/quiet-note';
import { download } from '@/lib/client/browser/download';
import { messagesUpTo } from '@/lib/client/conversations/state/branches';
import { getThread } from '@/lib/client/conversations/state/chat-store';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { questionFiles, questionText } from '@/lib/client/storage/records';
import {
  expectedCalls,
  suggestChecks,
  suggestFigures,
  toExpectedCall,
} from '@/lib/core/eval-cases/suggest-checks';
import { wasAccepted } from '@/lib/core/eval-cases/was-accepted';
import { writeCase } from '@/lib/core/eval-cases/write-case';
import type { Locale } from '@/lib/core/i18n/locale';
import { saveTestMessages } from '@/lib/core/i18n/messages/save-test';
import { callsOf, type Reply } from '@/lib/core/reply/reply';
import { hasHan } from '@/lib/tools/weather/places/names';
import { ArgumentTicks } from './argument-ticks';

interface SaveTestDialogProps {
  live: LiveReply;
  reply: Reply;
  onClose(): void;
}

export default function SaveTestDialog({ live, reply, onClose }: SaveTestDialogProps) {
  const t = useMessages(saveTestMessages);
  const locale = useLocale();
  const [{ at, ...given }] = useState(() => readGiven(live, locale));
  const [checksAnswer, setChecksAnswer] = useState(true);
  const figures = suggestFigures(reply);
  const [choices, setChoices] = useState<Record<number, boolean[]>>({});
  const calls = expectedCalls(reply).map((call, index) => {
    const checks = suggestChecks(call, { prompt: given.prompt, at });
    return { call, checks, ticks: choices[index] ?? checks.map(({ suggested }) => suggested) };
  });
  const yaml = writeCase({
    ...given,
    answer: checksAnswer ? figures : [],
    calls: calls.map(({ call, checks, ticks }) =>
      toExpectedCall(
        call,
        checks.filter((_, index) => ticks[index]),
      ),
    ),
  });

  if (calls.length === 0 && callsOf(reply).length > 0) {
    return (
      <Dialog title={t.title} onClose={onClose}>
        <p className="text-sm text-soft">{t.madeUp}</p>
      </Dialog>
    );
  }
  const footer = (
    <>
      <CopyButton getText={() => yaml} />
      <Button variant="primary" onClick={() => download('case.yaml', 'application/yaml', yaml)}>
        <Download />
        {t.download}
      </Button>
    </>
  );
  return (
    <Dialog title={t.title} onClose={onClose} footer={footer}>
      <div className="grid grid-cols-1 gap-3 text-sm">
        <p className="text-soft">{calls.length > 0 ? t.choose : t.noCalls}</p>
        {calls.map((ticked, index) => (
          <ArgumentTicks
            key={ticked.call.id}
            {...ticked}
            onChange={(ticks) => setChoices({ ...choices, [index]: ticks })}
          />
        ))}
        {figures.length > 0 && (
          <label className="flex cursor-pointer items-center gap-3 rounded-xl border px-3 py-2 hover:bg-sunken">
            <input
              type="checkbox"
              className="size-4 shrink-0"
              checked={checksAnswer}
              onChange={({ target }) => setChecksAnswer(target.checked)}
            />
            <span className="w-24 shrink-0 truncate text-muted">{t.answer}</span>
            <span className="truncate">{figures.join(' · ')}</span>
          </label>
        )}
        {!callsOf(reply).every(wasAccepted) && (
          <QuietNote Icon={TriangleAlert} warns>
            {t.invalid}
          </QuietNote>
        )}
        <p className="mt-2 text-soft">
          {t.howTo} {given.files.length > 0 && t.withFiles}
        </p>
        <pre className="wrap-anywhere whitespace-pre-wrap rounded-xl border bg-sunken p-3 font-mono text-xs leading-5">
          {yaml.trimStart()}
        </pre>
      </div>
    </Dialog>
  );
}

/** All that the model was given for this reply. Which model is asked is the eval's choice. */
function readGiven({ id, record }: LiveReply, locale: Locale) {
  const thread = getThread(record.conversationId);
  const messages = messagesUpTo(thread?.messages ?? [], id).slice(0, -1);
  const questions = messages.filter((one) => one.role === 'user');
  const texts = questions.map(questionText);
  const approved: Record<string, string[]> = {};
  for (const call of messages.flatMap((one) =>
    one.role === 'user' ? [] : callsOf(one.getReply()),
  )) {
    if (call.approvalId && call.state === 'done')
      approved[call.name] = [...(approved[call.name] ?? []), call.summary ?? ''];
  }
  return {
    approved,
    locale: texts.every((text) => hasHan(text) === (locale === 'zh')) ? undefined : locale,
    prompt: texts.at(-1) ?? '',
    earlier: texts.slice(0, -1).filter((text) => text.trim()),
    files: questions.flatMap(questionFiles).map(({ filename }) => filename),
    settings: { ...thread?.conversation.settings, model: undefined },
    at: new Date(record.createdAt),
  };
}
