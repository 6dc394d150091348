import { StringDecoder } from 'node:string_decoder';
import type { LanguageModelV4ToolCall } from '@ai-sdk/provider';
import { modelError } from '@/lib/core/errors/model';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { FrameParser } from '../repair/frame-parser';
import { Rejection } from '../repair/rejection';
import type { ResponseReader } from '../repair/response-reader';
import type { Endpoint, WireRequest } from '../repair/wire';
import { postRequest } from './post-request';

export const TIMEOUTS_MS = {
  /** From the request to its first output, headers included. */
  firstOutput: 120_000,
  /** The same when nothing is streamed, and the whole answer has to be written first. */
  wholeResponse: 180_000,
  /** Some servers are silent while the model writes a call, and then send it whole. */
  betweenOutputs: 120_000,
  /** For the usage and [DONE] that follow a finish reason. */
  afterFinish: 2000,
};

/** A model on the owner's own processor can take minutes over a prompt. */
const LOCAL_TIMEOUT_MS = 270_000;
const MAX_MEGABYTES = 32;
const LINGER_MS = 200;

/** One request and its response, within the limits of time and size. It always frees its socket. */
export async function exchange(
  endpoint: Endpoint,
  request: WireRequest,
  reader: ResponseReader,
  signal: AbortSignal,
): Promise<LanguageModelV4ToolCall[]> {
  signal.throwIfAborted();
  const connection = new AbortController();
  let body: AsyncIterator<Uint8Array> | undefined;
  let timer: NodeJS.Timeout | undefined;
  let waitMs = 0;

  function hangUp(reason?: unknown) {
    body?.return?.().catch(() => {});
    connection.abort(reason);
  }
  const onAbort = () => hangUp(signal.reason);

  function wait(ms: number) {
    if (ms === waitMs) return void timer?.refresh();
    clearTimeout(timer);
    waitMs = ms;
    timer = setTimeout(
      () => hangUp(modelError('model-stalled', { values: { seconds: ms / 1000 } })),
      ms,
    );
  }

  const awaitOutput = (ms: number) => wait(endpoint.local ? LOCAL_TIMEOUT_MS : ms);

  signal.addEventListener('abort', onAbort);
  awaitOutput(endpoint.stream ? TIMEOUTS_MS.firstOutput : TIMEOUTS_MS.wholeResponse);
  try {
    body = (await postRequest(endpoint, request, connection.signal))[Symbol.asyncIterator]();
    await readBody(body, reader, connection.signal, () =>
      reader.finish ? wait(TIMEOUTS_MS.afterFinish) : awaitOutput(TIMEOUTS_MS.betweenOutputs),
    );
    signal.throwIfAborted();
    if (connection.signal.aborted) {
      if (!reader.finish) throw connection.signal.reason;
      reader.repaired('held-open');
    }
    const calls = reader.conclude();
    // Hanging up at [DONE] would cost the next step a new TLS handshake.
    const linger = setTimeout(hangUp, LINGER_MS).unref();
    body.next().then(
      ({ done }) => done && clearTimeout(linger),
      () => {},
    );
    return calls;
  } catch (error) {
    hangUp();
    // Once output has been passed on, the request can't be tried again.
    throw error instanceof Rejection && reader.received > 0 ? error.explain(endpoint) : error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', onAbort);
  }
}

/** Returns at [DONE] or when the body ends in any way. The reader judges whether that was early. */
async function readBody(
  body: AsyncIterator<Uint8Array>,
  reader: ResponseReader,
  hungUp: AbortSignal,
  onProgress: () => void,
): Promise<void> {
  const frames = new FrameParser(reader, reader.read.bind(reader));
  const decoder = new StringDecoder();
  let bytes = 0;

  while (!reader.done && !hungUp.aborted) {
    const chunk = await body.next().catch(() => undefined);
    if (!chunk || hungUp.aborted) return;
    if (chunk.done) return frames.end();

    bytes += chunk.value.length;
    if (bytes > MAX_MEGABYTES * MEGABYTE) {
      throw modelError('response-too-large', { values: { limit: `${MAX_MEGABYTES} MB` } });
    }
    const { received, finish } = reader;
    frames.feed(decoder.write(chunk.value));
    if (reader.received > received || reader.finish !== finish) onProgress();
  }
}
