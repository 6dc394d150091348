import type { LiveReply } from '@/lib/client/reply/live-reply';
import { heldIn } from '@/lib/client/storage/records';
import { fitHistory } from '@/lib/core/context/fit-history';
import { historyBudget, lengthError } from '@/lib/core/context/history-budget';
import { withNote } from '@/lib/core/context/notes';
import { readHistory } from '@/lib/core/context/read-history';
import type { Problem } from '@/lib/core/errors/app-error';
import type { Locale } from '@/lib/core/i18n/locale';
import type { ChatRequest, ChatSettings, PostedMessage } from '@/lib/core/protocol/chat-request';
import { chosenModel, type Deployment } from '@/lib/core/protocol/deployment';
import { toUiParts } from '@/lib/core/reply/to-ui-parts';
import { messagesUpTo } from '../state/branches';
import type { Message, Thread } from '../state/thread';
import { describeEarlierRuns, earlierRuns } from './earlier-runs';

export interface SendContext {
  deployment: Deployment;
  locale: Locale;
}

export function checkLength(
  question: string,
  settings: ChatSettings,
  { deployment }: SendContext,
): Problem | undefined {
  const model = chosenModel(deployment, settings);
  return lengthError({ question, steps: [] }, historyBudget(model, settings))?.problem;
}

/** The request that starts or continues `reply`, without the history that the server would drop. */
export function writeRequest(
  thread: Thread,
  reply: LiveReply,
  context: SendContext,
  resend?: string[],
) {
  const { deployment, locale } = context;
  const { id, settings } = thread.conversation;
  const all = messagesUpTo(thread.messages, reply.id)
    .map((message, at, branch): PostedMessage => {
      const posted = toUiMessage(message, resend);
      const next = branch[at + 1];
      // Words that the provider refused would get every later message refused as well.
      const wasRefused =
        next !== reply &&
        next?.role === 'assistant' &&
        next.getReply().problem?.code === 'moderation';
      return wasRefused && posted.role === 'user'
        ? {
            ...posted,
            parts: [
              ...posted.parts.filter(({ type }) => type === 'file'),
              { type: 'text', text: '' },
            ],
          }
        : posted;
    })
    .filter(({ parts }) => parts.length > 0);

  const runs = earlierRuns(thread, reply.id);
  const question = all.findLast((message) => message.role === 'user');
  if (question && runs.length > 0) {
    const typed = question.parts.find((part) => part.type === 'text');
    const text = withNote(typed?.text ?? '', describeEarlierRuns(runs));
    if (typed) typed.text = text;
    else question.parts.push({ type: 'text', text });
  }

  const model = chosenModel(deployment, { model: reply.record.model ?? settings.model });
  const history = readHistory(all);
  // The server shortens old turns before it leaves them out, so it has a use for far more than fits.
  const [oldest = history.at(-1)] = fitHistory(history, 2 * historyBudget(model, settings));
  // Tables are named in order, and stay in use after their messages have left the model's view.
  const firstWithData = all.findIndex(holdsData);
  const fitting = all.findIndex((message) => message.id === oldest?.messageId);
  const first =
    firstWithData < 0
      ? fitting
      : Math.min(
          fitting,
          all.findLastIndex(({ role }, at) => role === 'user' && at <= firstWithData),
        );

  const request: ChatRequest = {
    id,
    messages: all.slice(first),
    trigger: 'submit-message',
    resumable: true,
    canAnswer: true,
    keepsData: true,
    named: namedIn(thread),
    inspect: deployment.inspector,
    locale,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    settings: { ...settings, model: model.id },
  };
  return request;
}

function toUiMessage(message: Message, resend?: string[]): PostedMessage {
  const { id } = message;
  return message.role === 'user'
    ? { id, role: 'user', parts: structuredClone(message.parts) }
    : { id, role: 'assistant', parts: toUiParts(message.getReply(), resend) };
}

/** What any branch has named, so that a name is never given twice. */
function namedIn({ messages }: Thread) {
  const replies = messages.flatMap((message) => (message.role === 'assistant' ? message : []));
  const held = replies.flatMap(({ record }) => heldIn(record.events));
  const last = (kind: 'tables' | 'documents') =>
    held.flatMap((one) => one[kind] ?? []).reduce((a, b) => Math.max(a, b), 0);
  const files = new Map(
    replies.flatMap((reply) => reply.getReply().files ?? []).map((file) => [file.key, file]),
  );
  return { tables: last('tables'), documents: last('documents'), files: [...files.values()] };
}

function holdsData({ parts }: PostedMessage): boolean {
  return parts.some((part) => part.type === 'file' || 'resultProviderMetadata' in part);
}
