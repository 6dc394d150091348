import { navigate } from '@/lib/client/conversations/history/navigation';
import { saidUpTo } from '@/lib/client/conversations/history/reveal';
import { requestReply } from '@/lib/client/conversations/sending/request-reply';
import { childOf, startThread } from '@/lib/client/conversations/sending/send';
import type { SendContext } from '@/lib/client/conversations/sending/write-request';
import { getThread, setThread } from '@/lib/client/conversations/state/chat-store';
import type { Message, Thread } from '@/lib/client/conversations/state/thread';
import { questionFiles } from '@/lib/client/storage/records';
import { AppError } from '@/lib/core/errors/app-error';
import { reportError } from '@/lib/core/errors/report';
import { sourcesOf } from '@/lib/core/figures/sources';
import { reportMessages } from '@/lib/core/i18n/messages/report';
import type { HeldData } from '@/lib/core/protocol/held-data';
import type { QuestionRecord } from '@/lib/core/protocol/stored-records';
import { textOf } from '@/lib/core/reply/reply';
import { bindText, type NameOf } from './bind-text';
import type { Run } from './read-run';
import { replayCalls } from './replay-calls';
import { addMessages, copyData, replyTo } from './stored-report';

const asQuestion = (thread: Thread, parentId: string | null, parts: QuestionRecord['parts']) =>
  ({ ...childOf(thread, parentId), role: 'user', parts }) satisfies QuestionRecord;

/** By the report's names, the tables' own. */
function tablesOf({ report, values, calls, reply }: Run): Map<string, string> {
  const names = new Map<string, string>();
  function add(name: string, held?: HeldData, label?: string) {
    const at =
      label === undefined ? 0 : held?.stored?.tables.findIndex((one) => one.label === label);
    const number = held?.tables[at ?? -1];
    if (number) names.set(name.toLowerCase(), `t${number}`);
  }
  for (const [name, { sheet }] of Object.entries(report.inputs))
    add(
      name,
      reply.files?.find(({ key }) => key === values[name]),
      sheet,
    );
  for (const [index, { as, from, also = {} }] of report.steps.entries()) {
    if (as) add(as, calls[index]?.held, from);
    for (const [name, label] of Object.entries(also)) add(name, calls[index]?.held, label);
  }
  return names;
}

/** A run as a chat would have made it: its SQL names the tables as the model is told of them. */
function asChat(from: Thread, to: Thread, run: Run, text: string): Message[] {
  const names = tablesOf(run);
  const rename = (sql: string) =>
    sql.replace(
      /(?<=\b(?:from|join)\s+)[\p{L}\d_]+/giu,
      (name) => names.get(name.toLowerCase()) ?? name,
    );
  const calls = run.calls.flatMap((call) => {
    if (call?.state !== 'done') return [];
    const { sql } = Object(call.input);
    if (!sql || call.spec?.isFromSource) return call;
    return { ...call, input: { ...Object(call.input), sql: rename(sql) } };
  });
  const { parentId } = from.messages.find(({ id }) => id === run.id) ?? {};
  const edition = from.messages.find(({ id }) => id === parentId);
  const files = edition?.role === 'user' ? questionFiles(edition) : [];
  const inputs = Object.entries(run.values).filter(
    ([name]) => run.report.inputs[name]?.type !== 'file',
  );
  const words = [text, ...inputs.map(([name, value]) => `$${name} = ${value}`)].join('\n');
  const question = asQuestion(to, null, [...files, { type: 'text', text: words }]);
  return [question, replyTo(to, question, replayCalls(calls, run.reply.files))];
}

/** Opens a new chat that has the run's tables. */
export async function askAbout(report: Thread, run: Run, { locale }: SendContext) {
  const text = reportMessages[locale].askPrompt(run.report.title);
  const thread = startThread(text, {});
  const messages = asChat(report, thread, run, text);
  const [question, reply] = messages;
  if (question?.role !== 'user' || reply?.role !== 'assistant') return;
  const { id } = thread.conversation;
  await copyData(report.conversation.id, id, questionFiles(question), reply.record.events);
  await addMessages(thread, messages);
  navigate(id);
}

/** Asks the model once, in messages that are never stored, and binds the figures of its answer. */
export async function rewriteSummary(
  report: Thread,
  run: Run,
  context: SendContext,
  signal: AbortSignal,
) {
  const { id } = report.conversation;
  const t = reportMessages[context.locale];
  const before = asChat(report, report, run, t.askPrompt(run.report.title));
  const all = { ...report, messages: [...report.messages, ...before] };
  const question = asQuestion(all, before[1]?.id ?? null, [
    { type: 'text', text: t.rewritePrompt },
  ]);
  const reply = replyTo(all, question, []);
  const added = [...before, question, reply];
  setThread(id, { ...report, messages: [...report.messages, ...added] });
  try {
    await requestReply(reply, context, signal, { answersOnly: true });
    const { status, problem } = reply.getReply();
    if (problem) throw new AppError(problem);
    const text = textOf(reply.getReply());
    if (status !== 'done' || !text) throw reportError('report-no-summary');

    const names = [...tablesOf(run)];
    const steps = run.report.steps.filter((_, index) => run.calls[index]?.state === 'done');
    const sources = sourcesOf(saidUpTo(id, reply.id));
    const calls = sources.filter(({ call }) => call);
    const known = [...run.named.keys()];
    const nameOf: NameOf = (source, table) => {
      const [name] = names.find(([, own]) => own === `t${source.held?.tables[table]}`) ?? [];
      const found = known.find((one) => one.toLowerCase() === name);
      return found ?? (table === 0 ? steps[calls.indexOf(source)]?.as : undefined);
    };
    return bindText(text, sources, nameOf);
  } finally {
    const now = getThread(id);
    if (now)
      setThread(id, { ...now, messages: now.messages.filter((one) => !added.includes(one)) });
  }
}
