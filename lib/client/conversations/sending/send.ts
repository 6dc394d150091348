import { nanoid } from 'nanoid';
import { LiveReply } from '@/lib/client/reply/live-reply';
import { settleVisitor } from '@/lib/client/reply/receive-turn';
import { askToKeepStorage } from '@/lib/client/storage/ask-to-keep-storage';
import type { Problem } from '@/lib/core/errors/app-error';
import type { ChatSettings } from '@/lib/core/protocol/chat-request';
import type { AttachedFile, QuestionRecord } from '@/lib/core/protocol/stored-records';
import { callsOf, isInDoubt, textOf } from '@/lib/core/reply/reply';
import { saveChange, setNewSettings } from '../history/edit-conversation';
import { navigate } from '../history/navigation';
import { attend, attendAgain } from '../receiving/attend';
import { resumeReply } from '../receiving/resume-reply';
import { settleApprovals } from '../receiving/settle-approvals';
import { branchThrough, byCreation } from '../state/branches';
import {
  chatStore,
  currentSettings,
  currentThread,
  getThread,
  setThread,
} from '../state/chat-store';
import { showComparison } from '../state/comparisons';
import type { Message, Thread } from '../state/thread';
import { titleOf } from '../state/title-of';
import { requestReply } from './request-reply';
import { checkLength, type SendContext } from './write-request';

/**
 * Asks at the end of the branch on screen, or as a new version of `edited`. A question that can't
 * be sent changes nothing, and its problem is returned.
 */
export function sendQuestion(
  text: string,
  context: SendContext,
  edited?: QuestionRecord,
  files: AttachedFile[] = [],
): Problem | undefined {
  const state = chatStore.getState();
  const models = state.nextModels ?? [];
  const settings = currentSettings(state);
  // If it is too long for only some of the compared models, their own columns say so.
  const problems = (models.length > 0 ? models : [settings.model]).map((model) =>
    checkLength(text, { ...settings, model }, context),
  );
  if (problems.every(Boolean)) return problems[0];

  const subject = text || files.map(({ filename }) => filename).join(', ');
  const thread = currentThread(state) ?? startThread(subject, state.newSettings);
  if (!currentThread(state)) setNewSettings();
  const last = branchThrough(thread.messages, thread.conversation.branchId).at(-1)?.message;

  const parentId = edited ? edited.parentId : (last?.id ?? null);
  const question: QuestionRecord = {
    ...childOf(thread, parentId),
    role: 'user',
    parts: text ? [...files, { type: 'text', text }] : files,
  };
  startReplies({ ...thread, messages: [...thread.messages, question] }, question.id, context, {
    models,
  });
  chatStore.setState({ nextModels: undefined });
  if (state.currentId !== thread.conversation.id) navigate(thread.conversation.id);
}

export function regenerate(reply: LiveReply, context: SendContext) {
  const thread = getThread(reply.record.conversationId);
  if (thread) startReplies(thread, reply.parentId, context);
}

/** Retry and Continue: the model picks up after the last step that finished. */
export async function continueReply(reply: LiveReply, context: SendContext) {
  if (reply.getReply().status === 'streaming') return;
  // A turn that only lost its connection may have run more tools since, which must not run again.
  if (reply.record.resume) {
    await resumeReply(reply);
    if (reply.record.resume || reply.getReply().status !== 'interrupted') return;
  }
  if (callsOf(reply.getReply()).some(isInDoubt)) {
    await settleApprovals(reply.record.conversationId).catch(() => {});
    if (/waiting|streaming/.test(reply.getReply().status)) return;
  }
  keepVersion(reply);
  reply.note({ type: 'reset-step' }, { type: 'start' });
  await attendAgain(reply, (signal) => requestReply(reply, context, signal));
}

/** Retry discards the unfinished step. If that had text, the answer as it stood stays as the version before. */
function keepVersion(reply: LiveReply) {
  const now = reply.getReply();
  const thread = getThread(reply.record.conversationId);
  if (
    !thread ||
    reply.record.columns ||
    textOf({ ...now, parts: now.partsBeforeStep ?? now.parts }) === textOf(now)
  )
    return;
  const before = thread.messages[thread.messages.indexOf(reply) - 1]?.createdAt ?? 0;
  const record = {
    ...structuredClone(reply.record),
    id: nanoid(12),
    createdAt: (before + reply.createdAt) / 2,
  };
  setThread(thread.conversation.id, {
    ...thread,
    messages: [...thread.messages, new LiveReply(record)].sort(byCreation),
  });
  void saveChange({ conversation: thread.conversation, messages: [record] });
}

export function startThread(subject: string, settings: ChatSettings): Thread {
  askToKeepStorage();
  const now = Date.now();
  const title = titleOf(subject);
  const times = { createdAt: now, activeAt: now, editedAt: now };
  return {
    conversation: { id: nanoid(12), title, ...times, pinned: 0, settings, branchId: '' },
    messages: [],
    damaged: 0,
  };
}

/** Messages are ordered by their times, so these must rise even if the clock doesn't. */
export function childOf({ conversation, messages }: Thread, parentId: Message['parentId']) {
  const createdAt = Math.max(Date.now(), (messages.at(-1)?.createdAt ?? 0) + 1);
  return { id: nanoid(12), conversationId: conversation.id, parentId, createdAt };
}

interface Compared {
  /** Each answers. Without any, the conversation's model does. */
  models?: string[];
  /** Earlier versions to compare them with. The branch on screen then stays as it is. */
  beside?: string[];
}

/** Starts new versions of the answer to a question: one, or one for each model. */
export function startReplies(
  thread: Thread,
  questionId: Message['parentId'],
  context: SendContext,
  { models = [], beside = [] }: Compared = {},
) {
  const { conversation } = thread;
  const messages = [...thread.messages];
  const replies = (models.length > 0 ? models : [undefined]).map((model) => {
    const place = childOf({ ...thread, messages }, questionId);
    const reply = new LiveReply({ ...place, role: 'assistant', runs: 1, events: [], model });
    messages.push(reply);
    return reply;
  });
  const records = replies.map(({ record }) => record);
  const columns = [...beside, ...replies.map(({ id }) => id)];
  const isCompared = columns.length > 1;
  if (isCompared) for (const record of records) record.columns = columns;

  const [{ id, createdAt }] = replies as [LiveReply];
  setThread(conversation.id, { ...thread, messages });
  showComparison(conversation.id, isCompared ? id : '');
  // An open inspector moves on to the new reply, where it can be watched as it arrives.
  const { inspectedId } = chatStore.getState();
  if (messages.some(({ id }) => id === inspectedId)) chatStore.setState({ inspectedId: id });

  const question = messages
    .filter((one) => one.role === 'user')
    .filter(({ id }) => id === questionId);
  const place = { branchId: beside.length > 0 ? conversation.branchId : id, activeAt: createdAt };
  let ready: Promise<unknown> | undefined;
  for (const reply of replies) {
    void attend(reply, async (signal) => {
      ready ??= Promise.all([
        saveChange({ conversation, messages: [...question, ...records], place }),
        replies.length > 1 && settleVisitor(),
      ]);
      await ready;
      await requestReply(reply, context, signal);
    });
  }
}
