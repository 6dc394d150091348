import { AppError, describeProblem } from '@/lib/app-error';
import type { ChatRequest } from '@/lib/stream/chat-request';
import { readEvents } from '@/lib/stream/read-events';
import { chatStore } from './chat-store';
import { keepSaving } from './keep-saving';
import type { LiveReply } from './live-reply';
import { holdingReply } from './other-tabs';

/** Makes this tab the reply's receiver while `receive` runs: it can be stopped, and it is saved. */
export function attend(reply: LiveReply, receive: (signal: AbortSignal) => Promise<void>) {
  const { conversationId } = reply.record;
  const connection = new AbortController();
  reply.connection = connection;
  chatStore.setState(({ busyIds }) => ({ busyIds: [...busyIds, conversationId] }));

  return holdingReply(reply.id, async () => {
    const finishSaving = keepSaving(reply);
    try {
      await receive(connection.signal);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      if (!connection.signal.aborted) noteFailure(reply, error);
    } finally {
      if (reply.connection === connection) reply.connection = undefined;
      chatStore.setState(({ busyIds }) => ({
        busyIds: busyIds.toSpliced(busyIds.indexOf(conversationId), 1),
      }));
      await finishSaving();
    }
  });
}

export function postTurn(reply: LiveReply, request: ChatRequest, signal: AbortSignal) {
  const sentAt = reply.now();
  const init = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(request),
    signal,
  };
  return readEvents('/api/chat', init, (events) => {
    reply.append(events.map((event) => ({ ...event, at: sentAt + event.at })));
  });
}

function noteFailure(reply: LiveReply, { problem }: AppError) {
  if (reply.getReply().status !== 'streaming') return;
  reply.note(
    { type: 'data-problem', data: { problem } },
    problem.code === 'connection-lost'
      ? { type: 'abort', reason: 'interrupted' }
      : { type: 'error', errorText: describeProblem(problem) },
  );
}
