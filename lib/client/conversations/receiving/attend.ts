import type { LiveReply } from '@/lib/client/reply/live-reply';
import { AppError } from '@/lib/core/errors/app-error';
import { chatStore, getThread } from '../state/chat-store';
import { columnsOf } from '../state/comparisons';
import { holdingReply, tellThisTab } from '../state/other-tabs';
import { noteFailure } from './failure-note';
import { keepSaving, saveReply } from './keep-saving';
import { stopAllTurns } from './stop-replies';

/** Makes this tab the reply's receiver while `receive` runs: it can be stopped, and it is saved. */
export function attend(reply: LiveReply, receive: (signal: AbortSignal) => Promise<void>) {
  const { record } = reply;
  const { conversationId } = record;
  // A new turn ends any other of its conversation, in every tab, except those it is compared with.
  if (!record.resume) {
    reply.askedAt = Date.now() + Math.random();
    stopAllTurns(
      conversationId,
      columnsOf(getThread(conversationId)?.messages, reply.id),
      reply.askedAt,
    );
  }
  const connection = new AbortController();
  reply.connection = connection;
  chatStore.setState(({ busyIds }) => ({ busyIds: [...busyIds, conversationId] }));

  return holdingReply(record, async () => {
    const finishSaving = keepSaving(reply);
    try {
      await receive(connection.signal);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      if (!connection.signal.aborted) noteFailure(reply, error.problem);
    } finally {
      if (reply.connection === connection) reply.connection = undefined;
      await finishSaving();
      chatStore.setState(({ busyIds }) => ({
        busyIds: busyIds.toSpliced(busyIds.indexOf(conversationId), 1),
      }));
      // Another tab took the reply over, and may have closed since without finishing it.
      if (reply.record !== record) tellThisTab({ type: 'reply-grew', conversationId });
    }
  });
}

/** Takes up a stored reply again, unless another tab gets there first. */
export function attendAgain(reply: LiveReply, receive: (signal: AbortSignal) => Promise<void>) {
  reply.record.runs++;
  return attend(reply, async (signal) => {
    if (await saveReply(reply, true)) await receive(signal);
  });
}
