import { MessageSquare, Pencil, RefreshCw, Sparkles, Square } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { Menu, type MenuItem } from '@/components/ui/menu';
import { ProblemNote } from '@/components/ui/problem-note';
import { useReply, useSendContext } from '@/components/use-chat';
import { editConversation } from '@/lib/client/conversations/history/edit-conversation';
import { stopAllTurns } from '@/lib/client/conversations/receiving/stop-replies';
import type { Thread } from '@/lib/client/conversations/state/thread';
import { STOP } from '@/lib/client/reply/receive-turn';
import { askAbout, rewriteSummary } from '@/lib/client/report/ask-model';
import { writtenAbout } from '@/lib/client/report/bind-text';
import { readRun } from '@/lib/client/report/read-run';
import { showRun, writeTime } from '@/lib/client/report/show-run';
import {
  type Edition,
  editionsOf,
  editReport,
  markSeen,
  refreshReport,
  wereSeen,
} from '@/lib/client/report/stored-report';
import { AppError, type Problem } from '@/lib/core/errors/app-error';
import { messageError } from '@/lib/core/errors/message';
import { reportMessages } from '@/lib/core/i18n/messages/report';
import { callsOf } from '@/lib/core/reply/reply';
import type { Report } from '@/lib/core/report/report';
import { Notes, ReportDocument, StepList } from './report-document';
import { ReportEditor } from './report-editor';
import { ReportInputs, useInputs } from './report-inputs';
import { handOverItems } from './report-menu';
import { REPORT_STYLE } from './report-style';
import { useRuns, useTableLoader } from './use-runs';

export default function ReportPage({ thread }: { thread: Thread }) {
  const edition = editionsOf(thread).at(-1);
  return edition && <Page key={thread.conversation.id} {...{ thread, edition }} />;
}

/** Work that the page waits for, one piece at a time. It ends with the page. */
function useAttempt() {
  const [work, setWork] = useState<AbortController>();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => () => work?.abort(STOP), [work]);
  async function attempt(task: (signal: AbortSignal) => Promise<unknown>) {
    const controller = new AbortController();
    setWork(controller);
    setProblem(undefined);
    await task(controller.signal).catch((error) => {
      if (controller.signal.aborted) return;
      setProblem((error instanceof AppError ? error : messageError('connection-lost')).problem);
    });
    setWork(undefined);
  }
  return { attempt, work, problem };
}

function Page({ thread, edition }: { thread: Thread; edition: Edition }) {
  const t = useMessages(reportMessages);
  const context = useSendContext();
  const { locale } = context;
  const { id, title } = thread.conversation;
  const report = useMemo(() => ({ ...edition.report.report, title }), [edition, title]);
  const { runs, running } = useRuns(thread, report);
  const load = useTableLoader(id);
  const inputs = useInputs(report, edition);
  const { attempt, work, problem } = useAttempt();
  const [mode, setMode] = useState<'calls' | 'editing' | 'attempt' | 'rewriting'>();
  const done = useReply(running, (reply) =>
    reply.status === 'streaming'
      ? callsOf(reply).filter(({ times }) => times.ended !== undefined).length
      : undefined,
  );

  const { latest, good: [good, before] = [] } = runs ?? {};
  const failed = latest !== good ? latest : undefined;
  const run = mode === 'attempt' ? latest : (good ?? latest);
  const shown = useMemo(() => {
    const previous = run === good ? before : undefined;
    return run && { run, previous, locale, shown: showRun(run, locale, previous) };
  }, [run, good, before, locale]);
  const showsCalls = mode === 'calls' || (runs && !latest && !running && !runs.problem);

  function refresh() {
    if (!showsCalls && !wereSeen(id, report)) return setMode('calls');
    markSeen(id, report);
    setMode(undefined);
    void refreshReport(id, { report, values: inputs.values }, inputs.files, context);
  }
  async function save(edited: Report) {
    await editReport(id, edited);
    if (edited.title !== title)
      await editConversation(thread.conversation, { title: edited.title });
  }
  async function rewrite(signal: AbortSignal) {
    if (!run) return;
    setMode('rewriting');
    const { text, unfound } = await rewriteSummary(thread, run, context, signal).finally(() =>
      setMode(undefined),
    );
    const bound = await readRun({ ...run, report: { ...report, text } }, load);
    await save({ ...report, text, written: writtenAbout(bound, text, unfound) });
  }

  const isBusy = Boolean(running || work);
  const changes: MenuItem[] = [
    { label: t.edit, Icon: Pencil, onSelect: () => setMode('editing') },
    { label: t.rewrite, Icon: Sparkles, onSelect: () => attempt(rewrite) },
  ].slice(0, !run || isBusy ? 0 : context.deployment.demo || run !== good ? 1 : 2);

  return (
    <div className="relative min-h-0 flex-1">
      <div className="thread">
        <div className="reading-column grid grid-cols-1 gap-6 pt-2 pb-16">
          <div className="relative flex flex-wrap items-end gap-2 border-b pb-4 print:hidden">
            <ReportInputs {...{ id, report, attempt }} {...inputs} />
            <div className="ml-auto flex items-center gap-2">
              <span role="status" className="text-muted text-xs tabular-nums">
                {done !== undefined && t.progress(done, report.steps.length)}
                {mode === 'rewriting' && t.rewriting}
              </span>
              {isBusy ? (
                <Button onClick={() => (work ? work.abort(STOP) : stopAllTurns(id))}>
                  <Square className="scale-75 fill-current" />
                  {t.stop}
                </Button>
              ) : (
                <Button variant="primary" onClick={refresh}>
                  <RefreshCw />
                  {showsCalls ? t.run : t.refresh}
                </Button>
              )}
              {run && (
                <Button
                  disabled={isBusy}
                  onClick={() => attempt(() => askAbout(thread, run, context))}
                >
                  <MessageSquare />
                  {t.ask}
                </Button>
              )}
              <Menu
                label={t.more}
                items={[...changes, ...handOverItems(report, shown, locale, attempt)]}
              />
            </div>
            {done !== undefined && (
              <progress
                className="meter absolute -bottom-0.5"
                aria-label={t.refresh}
                value={done}
                max={report.steps.length}
              />
            )}
          </div>
          {[problem, runs?.problem].map(
            (one) => one && <ProblemNote key={one.code} role="alert" problem={one} />,
          )}
          {showsCalls && (
            <section className="report rounded-2xl border bg-surface p-5">
              <h2>
                <style>{REPORT_STYLE}</style>
                {t.callsTitle}
              </h2>
              <p className="report-small mt-1!">{t.callsHint}</p>
              <StepList steps={report.steps} />
            </section>
          )}
          {failed && good && (
            <div className="report">
              {run === good && (
                <Notes
                  isAlert
                  notes={[
                    `${t.failedAt(writeTime(failed.time, locale))} ${t.showsLastGood}`,
                    ...showRun(failed, locale).problems,
                  ]}
                />
              )}
              <Button
                className="mt-2! print:hidden"
                onClick={() => setMode(run === good ? 'attempt' : undefined)}
              >
                {run === good ? t.showAttempt : t.showGood}
              </Button>
            </div>
          )}
          {shown && <ReportDocument {...shown} />}
        </div>
      </div>
      {mode === 'editing' && run && (
        <ReportEditor
          heading={t.edit}
          conversationId={id}
          draftName={`${id}:${edition.id}:edit`}
          stored={run}
          onSave={save}
          onClose={() => setMode(undefined)}
        />
      )}
    </div>
  );
}
