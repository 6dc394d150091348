import { useDeferredValue, useEffect, useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { Modal, ModalHeader } from '@/components/ui/dialog';
import { GrowingTextarea } from '@/components/ui/growing-textarea';
import { ProblemNote } from '@/components/ui/problem-note';
import { useDraft } from '@/components/ui/use-draft';
import { writtenAbout } from '@/lib/client/report/bind-text';
import { relativeForms } from '@/lib/client/report/find-dates';
import { type Run, readRun } from '@/lib/client/report/read-run';
import { shortReferences } from '@/lib/client/report/short-references';
import { showRun, stepTitle } from '@/lib/client/report/show-run';
import type { AppError, Problem } from '@/lib/core/errors/app-error';
import { reportMessages } from '@/lib/core/i18n/messages/report';
import { parseJson } from '@/lib/core/json/parse-json';
import type { StoredRun } from '@/lib/core/reply/write-report';
import { toDay } from '@/lib/core/report/inputs';
import { type Input, type Report, report as reportSchema } from '@/lib/core/report/report';
import { ReportDocument } from './report-document';
import { useTableLoader } from './use-runs';

interface ReportEditorProps {
  heading: string;
  /** Whose tables the run's are. */
  conversationId: string;
  draftName: string;
  stored: StoredRun;
  /** Set for a text that was written about this very run. */
  unfound?: string[];
  /** Its found figures that have no one cell to follow. */
  fixed?: string[];
  onSave(report: Report): Promise<unknown>;
  onClose(): void;
}

const LEGEND = 'mb-1 block font-medium text-sm';

/** A report beside what can be changed of it. */
export function ReportEditor(props: ReportEditorProps) {
  const {
    heading,
    conversationId,
    draftName,
    stored,
    unfound,
    fixed = [],
    onSave,
    onClose,
  } = props;
  const t = useMessages(reportMessages);
  const locale = useLocale();
  const load = useTableLoader(conversationId);
  const [draft, setDraft] = useDraft(draftName);
  const report: Report = { ...stored.report, ...Object(parseJson(draft)) };
  const change = (changes: Partial<Report>) =>
    setDraft(JSON.stringify({ ...Object(parseJson(draft)), ...changes }));
  const wasCurrent = unfound !== undefined || stored.report.written?.run === stored.id;
  const [isCurrent, setCurrent] = useState(wasCurrent);
  const [problem, setProblem] = useState<Problem>();
  const [isSaving, setSaving] = useState(false);
  const fail = (error: AppError) => setProblem(error.problem);

  async function read(): Promise<Run> {
    const run = await readRun({ ...stored, report }, load);
    const written = writtenAbout(run, report.text, unfound ?? report.written?.unfound);
    return isCurrent ? { ...run, report: { ...report, written } } : run;
  }
  const [run, setRun] = useState<Run>();
  const applied = useDeferredValue(draft);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `report` is made from the draft.
  useEffect(() => {
    let isLatest = true;
    read().then((found) => isLatest && setRun(found), fail);
    return () => {
      isLatest = false;
    };
  }, [applied, isCurrent]);

  const references = run && shortReferences(run, stored.report.text);
  const [fault] = reportSchema.safeParse(report).error?.issues ?? [];
  function close() {
    setDraft('');
    onClose();
  }
  function save() {
    setSaving(true);
    read()
      .then((found) => onSave(found.report))
      .then(close, fail)
      .finally(() => setSaving(false));
  }

  function describe(given: Input['default'], format: Input['format']) {
    if (typeof given !== 'object') return t.fixed(String(given));
    if ('$day' in given) return t.days(given.$day);
    return t.months(given.$month, format === 'month' ? undefined : (given.day ?? 'first'));
  }
  const dates = Object.entries(report.inputs).filter(([, { format }]) => format);

  return (
    <Modal
      aria-label={heading}
      onClose={onClose}
      className="m-auto h-[calc(100dvh-2rem)] w-[min(74rem,100vw-1.5rem)] max-w-none animate-rise flex-col rounded-2xl border bg-surface shadow-float open:flex"
    >
      <ModalHeader title={heading} closeLabel={t.cancel} onClose={close} />
      <div className="grid min-h-0 flex-1 grid-cols-1 overflow-y-auto lg:grid-cols-[22rem_minmax(0,1fr)] lg:grid-rows-1 lg:*:overflow-y-auto">
        <div className="grid grid-cols-1 content-start gap-5 p-5">
          <label>
            <span className={LEGEND}>{t.title}</span>
            <input
              className="input h-9"
              maxLength={200}
              value={report.title}
              onChange={({ target }) => change({ title: target.value })}
            />
          </label>
          <div>
            <label htmlFor="report-text" className={LEGEND}>
              {t.text}
            </label>
            <GrowingTextarea
              id="report-text"
              className="input py-2 leading-6"
              value={references?.shorten(report.text) ?? ''}
              disabled={!references}
              onChange={({ target }) => change({ text: references?.restore(target.value) })}
            />
            <p className="mt-1 text-muted text-xs leading-5">{t.textHint}</p>
            {fixed.length > 0 && (
              <p className="mt-1 text-warn text-xs leading-5">{t.staysFixed(fixed)}</p>
            )}
            {!wasCurrent && (
              <label className="mt-2 flex items-center gap-2 text-sm">
                <input
                  type="checkbox"
                  checked={isCurrent}
                  onChange={() => setCurrent(!isCurrent)}
                />
                {t.isCurrent}
              </label>
            )}
          </div>
          <fieldset className="min-w-0">
            <legend className={LEGEND}>{t.shown}</legend>
            {run &&
              report.steps.map((step, index) => {
                const changeStep = (changes: object) =>
                  change({ steps: report.steps.with(index, { ...step, ...changes }) });
                const name = `${index + 1}. ${stepTitle({ ...run, report: { ...report, steps: stored.report.steps } }, index, locale)}`;
                return (
                  // biome-ignore lint/suspicious/noArrayIndexKey: steps never move.
                  <div key={index} className="mt-1.5 flex items-center gap-2">
                    <input
                      type="checkbox"
                      aria-label={name}
                      checked={step.show === true}
                      onChange={() => changeStep({ show: !step.show })}
                    />
                    <input
                      aria-label={`${t.title} ${index + 1}`}
                      placeholder={name}
                      className="input h-8"
                      value={step.title ?? ''}
                      onChange={({ target }) => changeStep({ title: target.value })}
                    />
                  </div>
                );
              })}
          </fieldset>
          {dates.length > 0 && (
            <fieldset className="min-w-0">
              <legend className={LEGEND}>{t.dates}</legend>
              {dates.map(([name, input]) => {
                const value = String(stored.values[name]);
                const forms = [input.default, ...relativeForms(value, toDay(stored.time)), value];
                const options = [
                  ...new Set(forms.flatMap((form) => JSON.stringify(form) ?? [])),
                ].sort();
                return (
                  <label
                    key={name}
                    className="mt-1.5 grid grid-cols-[5rem_1fr] items-center gap-2 text-muted text-sm"
                  >
                    <span className="truncate">{input.label ?? name}</span>
                    <select
                      className="input h-8 text-ink"
                      value={JSON.stringify(input.default)}
                      onChange={({ target }) =>
                        change({
                          inputs: {
                            ...report.inputs,
                            [name]: { ...input, default: JSON.parse(target.value) },
                          },
                        })
                      }
                    >
                      {options.map((option) => (
                        <option key={option} value={option}>
                          {describe(JSON.parse(option), input.format)}
                        </option>
                      ))}
                    </select>
                  </label>
                );
              })}
            </fieldset>
          )}
        </div>
        <div className="bg-canvas p-5 max-lg:border-t sm:p-8 lg:border-l">
          {run && <ReportDocument {...{ run, locale }} shown={showRun(run, locale)} />}
        </div>
      </div>
      <div className="flex shrink-0 flex-wrap items-center justify-end gap-2 border-t px-5 py-3">
        {problem && <ProblemNote role="alert" problem={problem} className="flex-1" />}
        {fault && (
          <p role="alert" lang="en" className="wrap-anywhere flex-1 text-bad text-sm">
            {String(fault.path[0])} {fault.message}
          </p>
        )}
        <Button variant="primary" disabled={!run || isSaving || Boolean(fault)} onClick={save}>
          {t.save}
        </Button>
      </div>
    </Modal>
  );
}
