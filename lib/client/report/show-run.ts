import type { Table } from '@/lib/core/data/table';
import type { Problem } from '@/lib/core/errors/app-error';
import { LANGUAGE_TAGS, type Locale, localize } from '@/lib/core/i18n/locale';
import { reportMessages } from '@/lib/core/i18n/messages/report';
import { toDay } from '@/lib/core/report/inputs';
import type { Step } from '@/lib/core/report/report';
import type { Run } from './read-run';
import { claimsSomething } from './still-holds';
import { writeText } from './write-text';

export const writeDay = (day: string, locale: Locale) =>
  new Date(`${day}T12:00`).toLocaleDateString(LANGUAGE_TAGS[locale], { dateStyle: 'medium' });

export const writeTime = (time: number, locale: Locale) =>
  new Date(time).toLocaleString(LANGUAGE_TAGS[locale], { dateStyle: 'medium', timeStyle: 'short' });

/** A step's table, or else its single values. */
export const tableOf = ({ results }: Run, step: number): Table | undefined =>
  results[step]?.table ?? results[step]?.fields;

export function stepTitle({ report, calls }: Run, index: number, locale: Locale): string {
  const { title, args, tool } = report.steps[index] as Step;
  const own = typeof args.title === 'string' ? args.title : undefined;
  return title || own || localize(calls[index]?.spec?.title ?? tool, locale);
}

/** All that is said about a run. One with `problems` is not a good run. */
export function showRun(run: Run, locale: Locale, previous?: Run) {
  const t = reportMessages[locale];
  const { report, reply, calls, values } = run;
  const { written } = report;
  const day = written ? writeDay(written.on, locale) : '';
  const text = writeText(
    run,
    { dated: t.writtenOn(day), unfound: t.unfoundFigure, before: t.before },
    previous,
  );
  const say = ({ message, detail }: Problem) => `${message[locale]} ${detail ?? ''}`.trim();
  const name = (index: number) => `${index + 1}. ${stepTitle(run, index, locale)}`;

  const problems = reply.problem ? [say(reply.problem)] : [];
  const notices: string[] = [];
  for (const [index, { typed, show }] of report.steps.entries()) {
    const call = calls[index];
    const tables = call?.held?.stored?.tables ?? [];
    if (call?.problem) problems.push(`${name(index)}: ${say(call.problem)}`);
    else if (run.results[index]?.lacksTable) problems.push(t.lacksTable(name(index)));
    else if (call?.state !== 'done' && !reply.problem) problems.push(t.notRun(name(index)));
    else if (
      tables.some(({ partial }) => partial && !partial.isComputed) ||
      Object(call?.output).stopped
    )
      problems.push(t.partial(name(index)));
    else if (Object(call?.output).incomplete && problems.length === 0)
      problems.push(t.partial(name(index)));
    if (typed) notices.push(t.typed(name(index), writeDay(typed.on, locale), typed.values));

    const namesIn = (one?: Run) =>
      (one && tableOf(one, index)?.columns.map((column) => column.name)) ?? [];
    const gone = namesIn(previous).filter((column) => !namesIn(run).includes(column));
    if (show && tableOf(run, index)?.rowCount && gone[0])
      notices.push(t.columnsGone(name(index), gone));
  }
  if (problems.length === 0 || calls.every((call) => call?.state === 'done'))
    problems.push(...text.faults.map(({ reference, fault }) => `${reference} ${t.faults[fault]}`));

  const readAt = calls.flatMap((call) => call?.held?.origin?.time ?? []);
  const time = Math.min(run.time, ...readAt);
  for (const { key, origin, stored } of reply.files ?? []) {
    if (!origin || !Object.values(values).includes(key)) continue;
    if (toDay(origin.time) < toDay(run.time))
      notices.push(t.oldFile(origin.name, writeDay(toDay(origin.time), locale)));
    for (const note of stored?.tables.flatMap(({ notes = [] }) => notes) ?? [])
      notices.push(`${origin.name}: ${note[locale]}`);
  }
  if (written?.unfound?.some((figure) => report.text.includes(figure)))
    notices.push(t.unfound(written.unfound));

  const isSample = calls.some(
    (call) => call?.name.startsWith('sample_') || Object(call?.output).source === 'sample',
  );
  const isOlderText = written && written.run !== run.id;
  return {
    ...text,
    problems,
    notices,
    time,
    isSample,
    /** For a title that the model may have written. */
    dateOf: (title: string) =>
      isOlderText && claimsSomething(title) ? t.writtenOn(day) : undefined,
    wording: isOlderText && report.text ? t.wording(day) : undefined,
  };
}

export type ShownRun = ReturnType<typeof showRun>;
