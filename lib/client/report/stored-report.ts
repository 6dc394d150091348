import { nanoid } from 'nanoid';
import { saveChange } from '@/lib/client/conversations/history/edit-conversation';
import { navigate } from '@/lib/client/conversations/history/navigation';
import { attend } from '@/lib/client/conversations/receiving/attend';
import { requestReply } from '@/lib/client/conversations/sending/request-reply';
import { childOf, startThread } from '@/lib/client/conversations/sending/send';
import type { SendContext } from '@/lib/client/conversations/sending/write-request';
import { getThread, setThread } from '@/lib/client/conversations/state/chat-store';
import { type Message, type Thread, toStored } from '@/lib/client/conversations/state/thread';
import { LiveReply } from '@/lib/client/reply/live-reply';
import { loadObject } from '@/lib/client/reply/stored-objects';
import { readDraft, writeDraft } from '@/lib/client/storage/drafts';
import { findFile, keepFiles } from '@/lib/client/storage/files';
import { fileKey, heldIn, questionFiles } from '@/lib/client/storage/records';
import { reportError } from '@/lib/core/errors/report';
import { objectsOf } from '@/lib/core/protocol/objects-of';
import type { AttachedFile, QuestionRecord } from '@/lib/core/protocol/stored-records';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';
import { REFERENCE } from '@/lib/core/report/references';
import { type Report, type ReportRun, report as reportSchema } from '@/lib/core/report/report';
import { readYaml } from '@/lib/core/yaml/read-yaml';

// A report is stored as a conversation. Each change and each run adds a question that holds the
// report as it then stood, and a run's reply holds its results. So sync has nothing to merge.

export type Edition = QuestionRecord & { report: ReportRun };

export const editionsOf = ({ messages }: Thread) =>
  messages.filter((one): one is Edition => one.role === 'user' && one.report !== undefined);

function toEdition(thread: Thread, { report, values }: ReportRun, files: AttachedFile[]): Edition {
  // For search.
  const text = `${report.title}\n${report.text.replace(REFERENCE, '…')}`;
  return {
    ...childOf(thread, null),
    role: 'user',
    parts: [...files, { type: 'text', text }],
    report: structuredClone({ report, values }),
  };
}

export function replyTo(thread: Thread, question: Message, events: TurnEvent[], id = nanoid(12)) {
  const place = childOf({ ...thread, messages: [...thread.messages, question] }, question.id);
  return new LiveReply({ ...place, id, role: 'assistant', runs: 1, events });
}

export function addMessages(thread: Thread, added: Message[]) {
  const { conversation } = thread;
  setThread(conversation.id, { ...thread, messages: [...thread.messages, ...added] });
  const { messages } = toStored({ ...thread, messages: added });
  const place = { branchId: added.at(-1)?.id, activeAt: Date.now() };
  return saveChange({ conversation, messages, place });
}

/** Gives another conversation its own copies, so that either can be deleted. */
export async function copyData(
  from: string,
  to: string,
  files: AttachedFile[],
  events: TurnEvent[],
) {
  const attached = await Promise.all(files.map((file) => findFile(from, fileKey(file))));
  const objects = await Promise.all(
    heldIn(events)
      .flatMap(objectsOf)
      .map(async (object) => ({ key: object.key, blob: await loadObject(from, object) })),
  );
  await keepFiles(to, [...attached.filter((file) => file !== undefined), ...objects]);
}

function startReport(title: string): Thread {
  const thread = startThread('', {});
  return { ...thread, conversation: { ...thread.conversation, title, kind: { report: {} } } };
}

/** Steps that came by import or sync are someone else's until they have been looked at here. */
const seenName = (id: string) => `${id}:seen-steps`;
export const markSeen = (id: string, { steps }: Report) =>
  writeDraft(seenName(id), JSON.stringify(steps));
export const wereSeen = (id: string, { steps }: Report) =>
  readDraft(seenName(id)) === JSON.stringify(steps);

export async function saveReport(
  from: string,
  run: ReportRun & { id: string; time: number },
  { files, events }: { files: AttachedFile[]; events: TurnEvent[] },
) {
  const thread = startReport(run.report.title);
  const { id } = thread.conversation;
  await copyData(from, id, files, events);
  const report = reportSchema.parse(JSON.parse(JSON.stringify(run.report)));
  const edition = { ...toEdition(thread, { ...run, report }, files), createdAt: run.time };
  markSeen(id, report);
  await addMessages(thread, [edition, replyTo(thread, edition, events, run.id)]);
  navigate(id);
}

export async function importReport(file: File) {
  const read = readYaml(file.name, new Uint8Array(await file.arrayBuffer()), reportSchema);
  if (read.faults !== undefined) throw reportError('report-file-bad', { detail: read.faults });
  const thread = startReport(read.content.title);
  await addMessages(thread, [toEdition(thread, { report: read.content, values: {} }, [])]);
  navigate(thread.conversation.id);
}

export function editReport(id: string, report: Report) {
  const thread = getThread(id);
  const last = thread && editionsOf(thread).at(-1);
  if (!thread || !last) return;
  if (wereSeen(id, last.report.report)) markSeen(id, report);
  return addMessages(thread, [toEdition(thread, { ...last.report, report }, questionFiles(last))]);
}

export function refreshReport(
  id: string,
  run: ReportRun,
  files: AttachedFile[],
  context: SendContext,
) {
  const thread = getThread(id);
  if (!thread) return;
  const edition = toEdition(thread, run, files);
  const reply = replyTo(thread, edition, [{ type: 'data-own', data: {}, at: 0 }]);
  const saved = addMessages(thread, [edition, reply]);
  return attend(reply, async (signal) => {
    await saved;
    await requestReply(reply, context, signal, { report: edition.report });
  });
}
