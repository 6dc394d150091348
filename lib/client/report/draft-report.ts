import { nanoid } from 'nanoid';
import { saidUpTo } from '@/lib/client/conversations/history/reveal';
import { messagesUpTo } from '@/lib/client/conversations/state/branches';
import type { Thread } from '@/lib/client/conversations/state/thread';
import { titleOf } from '@/lib/client/conversations/state/title-of';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { fileKey, questionFiles, questionText } from '@/lib/client/storage/records';
import { type Source, sourcesOf, stepsBack } from '@/lib/core/figures/sources';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { type CallPart, onlyReads } from '@/lib/core/reply/reply';
import { toDay } from '@/lib/core/report/inputs';
import type { Report, Step, Values } from '@/lib/core/report/report';
import { bindText, type NameOf } from './bind-text';
import { datesAsInputs } from './find-dates';
import { replayCalls } from './replay-calls';
import { typedValues } from './typed-values';

/** These only help the model to find its way. */
const LOOKS_AROUND = /^(search_tools|read_table|read_document)$|_describe$/;

const isChart = (call?: CallPart) => call?.name === 'create_chart';

const canRerun = (source: Source) =>
  Boolean(source.call || source.held) &&
  stepsBack(source).every(
    ({ call }) => !call || (onlyReads(call) && !LOOKS_AROUND.test(call.name)),
  );

/** A report of an answer, with the results that the answer had as its first run. Undefined if no step of it can rerun. */
export function draftReport({ conversation, messages }: Thread, live: LiveReply) {
  const sources = sourcesOf(saidUpTo(conversation.id, live.id));
  const branch = messagesUpTo(messages, live.id);
  const questions = branch.filter((message) => message.role === 'user');
  const nameOf: NameOf = (source, table) => {
    if (!canRerun(source)) return undefined;
    const number = source.held?.tables[table];
    return number ? `t${number}` : `step${sources.filter(({ call }) => call).indexOf(source) + 1}`;
  };

  // What came before the last call was said on the way.
  const { parts } = live.getReply();
  const answer = parts.slice(parts.findLastIndex(({ kind }) => kind === 'call') + 1);
  const prose = answer.flatMap((part) => (part.kind === 'text' ? part.text : [])).join('\n\n');
  const { text, used, unfound, fixed } = bindText(prose, sources, nameOf);

  const own = sources.filter((one) => one.messageId === live.id && one.call && canRerun(one));
  const lastStep = own.at(-1)?.call?.step;
  const shown = own.filter(
    (one) =>
      isChart(one.call) ||
      (one.call?.step === lastStep && (one.held || used.size === 0)) ||
      (used.has(one) && one.held?.whole),
  );
  const needed = new Set([...shown, ...used].flatMap(stepsBack));
  const kept = sources.filter((source) => needed.has(source));
  const calls = kept.flatMap(({ call }) => call ?? []);
  if (calls.length === 0) return undefined;

  const asked = questions.map(questionText).join('\n');
  const sql = `${calls.map(({ input }) => Object(input).sql).join(' ')} ${text}`;
  const isNamed = (number: number) => new RegExp(`\\bt${number}\\b`, 'i').test(sql);
  const timeOf = ({ messageId }: Source) =>
    branch.find(({ id }) => id === messageId)?.createdAt ?? 0;
  const steps = kept.flatMap((source): Step | [] => {
    const { call, held } = source;
    if (!call) return [];
    const also = (held?.tables ?? []).flatMap((number, at) =>
      at > 0 && isNamed(number) ? [[`t${number}`, held?.stored?.tables[at]?.label ?? '']] : [],
    );
    const values = typedValues(source, sources, asked);
    // A query always gives its table, even with no rows.
    const table = Object(call.input).sql ? undefined : held?.stored?.tables[0];
    const columns = (table?.columns ?? [])
      .filter(
        ({ name, sqlType }) =>
          sql.toLowerCase().includes(name.toLowerCase()) && /^[A-Z_ (),\d]+$/.test(sqlType),
      )
      .map(({ name, sqlType }) => [name, sqlType]);
    return {
      as: nameOf(source, 0),
      from: table?.label || undefined,
      columns: columns[0] && Object.fromEntries(columns),
      also: also[0] && Object.fromEntries(also),
      tool: call.name,
      args: Object(call.input),
      show: shown.includes(source) || undefined,
      typed: values && { on: toDay(timeOf(source)), values },
    };
  });

  const dated = datesAsInputs(steps, toDay(live.createdAt));
  const inputs: Report['inputs'] = dated.inputs;
  const values: Values = dated.values;
  const held = branch
    .flatMap((message) => (message.role === 'assistant' && message.getReply().files) || [])
    .filter((file) => kept.some((source) => source.held === file));
  const attached = questions.flatMap(questionFiles);
  const files = held.flatMap(({ key }) => attached.find((file) => fileKey(file) === key) ?? []);
  for (const { key, tables, stored, origin } of held) {
    for (const [at, number] of tables.entries()) {
      if (!isNamed(number)) continue;
      const sheet = tables.length > 1 ? stored?.tables[at]?.label : undefined;
      inputs[`t${number}`] = { type: 'file', label: origin?.name, sheet };
      values[`t${number}`] = key;
    }
  }

  const chartTitle = Object(calls.findLast(isChart)?.input).title;
  const question = questions.at(-1);
  const title = chartTitle || titleOf(question ? questionText(question) : '') || conversation.title;
  const report: Report = { title, inputs, steps: dated.steps, text };
  const events = replayCalls(calls, held);
  const run = { id: nanoid(12), time: live.createdAt, report, values, reply: foldEvents(events) };
  return { run, events, files, unfound, fixed };
}

export type Draft = NonNullable<ReturnType<typeof draftReport>>;
