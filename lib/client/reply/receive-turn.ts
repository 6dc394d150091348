import { nanoid } from 'nanoid';
import { fetchOwn } from '@/lib/client/account/account';
import { keepFiles } from '@/lib/client/storage/files';
import { storage } from '@/lib/client/storage/storage';
import { tryStorage } from '@/lib/client/storage/try-storage';
import { AppError } from '@/lib/core/errors/app-error';
import { messageError } from '@/lib/core/errors/message';
import type { ChatRequest } from '@/lib/core/protocol/chat-request';
import { WITH_BYTES_TYPE } from '@/lib/core/protocol/limits';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';
import type { LiveReply } from './live-reply';
import { readEvents } from './read-events';
import { keepObjects } from './stored-objects';

const RECONNECT_DELAYS_MS = [300, 700, 1500, 2500];

/** The reason with which a reply's connection is aborted when the turn itself should end. */
export const STOP = 'stop';

const turnUrl = (turnId: string) => `/api/turns/${turnId}`;

export function stopOnServer(turnId: string) {
  // If this is lost, the turn ends when its grace period does.
  fetchOwn(turnUrl(turnId), { method: 'DELETE', keepalive: true }).catch(() => {});
}

/** Turns that start together from a browser with no cookie yet would each get another owner. */
export function settleVisitor() {
  return fetchOwn('/api/visitor', { method: 'POST' }).catch(() => {});
}

export async function postTurn(
  reply: LiveReply,
  request: ChatRequest,
  signal: AbortSignal,
  bytes: Blob[] = [],
) {
  if (signal.aborted) return;
  const sentAt = reply.now();
  // The page names the turn, so that it can be found again after a reload before its first byte.
  const turnId = nanoid();
  reply.record.resume = { turnId, received: 0, sentAt };
  const connection = new AbortController();
  const json = JSON.stringify({ ...request, turnId });
  const init = {
    method: 'POST',
    headers: { 'content-type': bytes.length > 0 ? WITH_BYTES_TYPE : 'application/json' },
    body: bytes.length > 0 ? new Blob([json, '\n', ...bytes]) : json,
    signal: connection.signal,
  };

  let received = 0;
  const onEvents = (events: TurnEvent[]) => {
    const turn = events.find((event) => event.type === 'data-turn')?.data;
    if (turn && signal.aborted) {
      if (signal.reason === STOP) stopOnServer(turn.id);
      connection.abort();
    } else if (turn) {
      reply.record.resume = turn.resumable ? { turnId: turn.id, received, sentAt } : undefined;
      // Stop is wired up only once the turn's id is known: hanging up sooner would leave no way to stop it.
      signal.addEventListener('abort', () => connection.abort());
    }
    received += events.length;
    if (!signal.aborted) take(reply, events, sentAt);
  };

  try {
    await readEvents(
      '/api/chat',
      init,
      onEvents,
      (file) => void keepFiles(reply.record.conversationId, [file]),
    );
  } catch (error) {
    if (received === 0) reply.record.resume = undefined;
    if (!reply.record.resume) throw error;
    await followTurn(reply, signal, RECONNECT_DELAYS_MS);
  }
}

/** Picks a resumable turn up where the reply's events end, for as long as it can be reached. */
export async function followTurn(
  reply: LiveReply,
  signal: AbortSignal,
  delays = [0, ...RECONNECT_DELAYS_MS],
) {
  for (let attempt = 0; attempt < delays.length; attempt++) {
    if (signal.aborted) return;
    await new Promise((resolve) => setTimeout(resolve, delays[attempt]));
    const { resume } = reply.record;
    if (!resume || signal.aborted) return;
    try {
      const url = `${turnUrl(resume.turnId)}?after=${resume.received}`;
      return await readEvents(url, { signal }, (events) => {
        attempt = -1;
        take(reply, events, resume.sentAt);
      });
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof AppError && error.status === 401) throw error;
      if (error instanceof AppError && error.code === 'turn-not-found') {
        return take(reply, [{ type: 'abort', reason: 'interrupted', at: 0 }], 0);
      }
    }
  }
  throw messageError('connection-lost');
}

function take(reply: LiveReply, events: TurnEvent[], sentAt: number) {
  const { record } = reply;
  const earliest = reply.getReply().at;
  if (record.resume) record.resume.received += events.length;
  if (events.some(({ type }) => type === 'finish' || type === 'error' || type === 'abort')) {
    record.resume = undefined;
  }
  keepObjects(record.conversationId, events);
  reply.append(
    events.map((event) => {
      const at = Math.max(earliest, sentAt + event.at);
      if (event.type !== 'data-request') return { ...event, at };
      const { pieces = {}, ...data } = event.data;
      void tryStorage(() => storage.writePieces(record.conversationId, pieces));
      return { ...event, data, at };
    }),
  );
}
