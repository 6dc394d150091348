import { createParser } from 'eventsource-parser';
import { fetchOwn } from '@/lib/client/account/account';
import { AppError } from '@/lib/core/errors/app-error';
import { messageError } from '@/lib/core/errors/message';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';

/** The server sends a heartbeat every ten seconds, so this much silence is a dead connection. */
const SILENCE_MS = 35_000;

/** A request that holds files takes time to go up, which is allowed for at this rate. */
const SLOW_BYTES_PER_MS = 50;

export async function refusalOf(response: Pick<Response, 'status' | 'json'>): Promise<AppError> {
  const body = await response.json().catch(() => undefined);
  return body?.problem
    ? new AppError(body.problem, response.status)
    : messageError('server-refused', { values: { status: response.status } });
}

/**
 * Requests a turn's stream and hands over its events, a network read at a time. It resolves when
 * the stream has ended properly, and otherwise rejects with an `AppError`.
 */
export async function readEvents(
  url: string,
  { signal, ...init }: RequestInit & { signal: AbortSignal; body?: string },
  onEvents: (events: TurnEvent[]) => void,
): Promise<void> {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener('abort', hangUp);
  let silence = setTimeout(hangUp, SILENCE_MS + (init.body?.length ?? 0) / SLOW_BYTES_PER_MS);

  let batch: TurnEvent[] = [];
  let ended = false;
  const parser = createParser({
    onEvent({ data }) {
      if (data === '[DONE]') ended = true;
      else batch.push(JSON.parse(data));
    },
  });

  try {
    signal.throwIfAborted();
    const response = await fetchOwn(url, { ...init, signal: connection.signal });
    if (!response.ok || !response.body) throw await refusalOf(response);
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(silence);
      silence = setTimeout(hangUp, SILENCE_MS);
      parser.feed(decoder.decode(read.value, { stream: true }));
      if (batch.length > 0 && !signal.aborted) onEvents(batch);
      batch = [];
    }
  } catch (error) {
    if (error instanceof AppError) throw error;
  } finally {
    clearTimeout(silence);
    signal.removeEventListener('abort', hangUp);
  }
  if (!ended) throw messageError('connection-lost');
}
