import { createParser } from 'eventsource-parser';
import { fetchOwn } from '@/lib/client/account/account';
import { fromBase64 } from '@/lib/client/storage/base64';
import type { StoredFile } from '@/lib/client/storage/records';
import { AppError } from '@/lib/core/errors/app-error';
import { messageError } from '@/lib/core/errors/message';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';

/** The server sends a heartbeat every ten seconds, so this much silence is a dead connection. */
const SILENCE_MS = 35_000;

/** A request that holds files takes time to go up, which is allowed for at this rate. */
const SLOW_BYTES_PER_MS = 50;

export async function refusalOf(response: Pick<Response, 'status' | 'json'>): Promise<AppError> {
  const body = await response.json().catch(() => undefined);
  if (!body?.problem)
    return messageError('server-refused', { values: { status: response.status } });
  const wait = body.problem.retryAfterSeconds;
  const retryAt = wait && Date.now() + wait * 1000;
  return new AppError({ ...body.problem, retryAt }, response.status);
}

/**
 * Requests a turn's stream and hands over its events, a network read at a time. It resolves when
 * the stream has ended properly, and otherwise rejects with an `AppError`.
 */
export async function readEvents(
  url: string,
  { signal, ...init }: RequestInit & { signal: AbortSignal; body?: string | Blob },
  onEvents: (events: TurnEvent[]) => void,
  onObject?: (file: StoredFile) => void,
): Promise<void> {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener('abort', hangUp);
  const { body = '' } = init;
  let silence = setTimeout(
    hangUp,
    SILENCE_MS + (body instanceof Blob ? body.size : body.length) / SLOW_BYTES_PER_MS,
  );
  let pieces: Blob[] = [];

  let batch: TurnEvent[] = [];
  let ended = false;
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === 'bytes') {
        const [key = '', size, base64 = ''] = data.split(' ');
        const blob = new Blob([...pieces, fromBase64(base64)]);
        pieces = blob.size < Number(size) ? [blob] : [];
        if (pieces.length === 0) onObject?.({ key, blob });
      } else if (data === '[DONE]') ended = true;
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
