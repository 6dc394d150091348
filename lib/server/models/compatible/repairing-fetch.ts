import { StringDecoder } from 'node:string_decoder';
import type { JSONObject } from '@ai-sdk/provider';
import { modelError } from '@/lib/core/errors/model';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { dialectOf, remember } from '../compatible/dialect';
import { Exchange } from '../http/exchange';
import { Rejection } from '../http/rejection';
import { FrameParser } from '../repair/frame-parser';
import { mergeDeltas } from '../repair/merge-deltas';
import type { Delta } from '../repair/output';
import { ResponseReader } from '../repair/response-reader';

const MAX_MEGABYTES = 32;
const LINGER_MS = 200;

/**
 * The `fetch` of the SDK's OpenAI-compatible provider. Whatever the server sends, the SDK gets
 * well-formed frames, or an error frame where there is doubt. By itself it would skip a frame that it
 * can't read, and a tool would then run on what was left of its arguments.
 */
export const repairingFetch: typeof fetch = async (url, init) => {
  const exchange = Exchange.of(init);
  const body = (await exchange.post(url, init))[Symbol.asyncIterator]();
  const frames = new ReadableStream<Uint8Array>({
    async start(controller) {
      const send = (chunks: object[]) =>
        controller.enqueue(
          Buffer.from(chunks.map((one) => `data: ${JSON.stringify(one)}\n\n`).join('')),
        );
      await repair(exchange, body, send);
      controller.close();
    },
  });
  return new Response(frames);
};

async function repair(
  exchange: Exchange,
  body: AsyncIterator<Uint8Array>,
  send: (chunks: object[]) => void,
) {
  const { endpoint, signal } = exchange;
  const merged = mergeDeltas((deltas) => send(deltas.map((delta) => toChunk(toWireDelta(delta)))));
  const reader = new ResponseReader(
    exchange.offered,
    endpoint.stream,
    merged.write,
    exchange.repairs,
  );
  signal.addEventListener('abort', () => body.return?.().catch(() => {}));

  let ending: object;
  try {
    await readBody(body, reader, exchange);
    if (signal.aborted) {
      if (!reader.finish) throw signal.reason;
      reader.repaired('held-open');
    }
    ending = toChunk({}, reader.conclude());
    // Hanging up at [DONE] would cost the next step a new TLS handshake.
    const linger = setTimeout(() => exchange.hangUp(), LINGER_MS).unref();
    body.next().then(
      ({ done }) => done && clearTimeout(linger),
      () => {},
    );
  } catch (error) {
    // Output that was held back counts too: the request can't be tried again after it.
    const isFinal = error instanceof Rejection && reader.received > 0;
    exchange.failure = isFinal ? error.explain(endpoint) : error;
    ending = { error: { message: 'The response was refused' } };
  }

  for (const call of reader.close()) exchange.calls.set(call.id, call);
  exchange.reasoningDetails = reader.reasoningDetails as JSONObject[];
  merged.close();
  send([{ choices: [], usage: reader.usage }, ending]);
  if (reader.hasReasoningContent && dialectOf(endpoint).reasoning === undefined)
    remember(endpoint, { reasoning: true });
}

const toChunk = (delta: object, finish_reason?: string) => ({
  choices: [{ delta, finish_reason }],
});

function toWireDelta(delta: Delta): object {
  if (delta.type !== 'call')
    return { [delta.type === 'text' ? 'content' : 'reasoning_content']: delta.delta };
  const { index, id, name, delta: text } = delta;
  return { tool_calls: [{ index, id, function: { name, arguments: text } }] };
}

/** Returns at [DONE] or when the body ends in any way. The reader judges whether that was early. */
async function readBody(
  body: AsyncIterator<Uint8Array>,
  reader: ResponseReader,
  exchange: Exchange,
) {
  const frames = new FrameParser(reader, reader.read.bind(reader));
  const decoder = new StringDecoder();
  let bytes = 0;
  while (!reader.done && !exchange.signal.aborted) {
    const chunk = await body.next().catch(() => undefined);
    if (!chunk || exchange.signal.aborted) return;
    if (chunk.done) return frames.end();
    bytes += chunk.value.length;
    if (bytes > MAX_MEGABYTES * MEGABYTE) {
      throw modelError('response-too-large', { values: { limit: `${MAX_MEGABYTES} MB` } });
    }
    const { received, finish } = reader;
    frames.feed(decoder.write(chunk.value));
    if (reader.received > received || reader.finish !== finish)
      exchange.wait(reader.finish ? 'afterFinish' : 'betweenOutputs');
  }
}
