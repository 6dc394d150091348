import 'server-only';
import { UI_MESSAGE_STREAM_HEADERS } from 'ai';

/** Keeps proxies from closing a quiet stream, and lets the browser tell quiet from dead. */
const HEARTBEAT_MS = 10_000;
const HEARTBEAT = ': alive\n\n';

const BACKLOG_BYTES = 256 * 1024;
/** Large results go in pieces, so that a slow reader can be told from one that has stopped. */
const PIECE_BYTES = 64 * 1024;
const STALL_MS = 30_000;

const headers = { ...UI_MESSAGE_STREAM_HEADERS, 'cache-control': 'no-cache, no-transform' };

type Long = AsyncIterable<string | Uint8Array>;

export interface EventStream {
  response: Response;
  /** A `Long` frame is read only as fast as the client takes it, and later frames queue behind it. */
  write(frames: string | Long): void;
  /** Resolves when the client has nearly caught up, or has gone. One that stalls is sent away. */
  drained(): Promise<void>;
  /** Without `LAST_FRAME` before it, the client takes this for a lost connection. */
  close(): void;
}

/** A response in the SDK's UI message stream format. `onDisconnect` is called if the client leaves. */
export function eventStream(connection: AbortSignal, onDisconnect: () => void): EventStream {
  let output: ReadableStreamDefaultController<Uint8Array> | undefined;
  let pending = '';
  let waiting: (() => void)[] = [];

  const isBehind = () => (output?.desiredSize ?? 1) <= 0;

  /** Set while something long is being sent. It resolves when all that was written has been. */
  let sending: Promise<void> | undefined;

  function enqueue(frames: string | Uint8Array) {
    const bytes = typeof frames === 'string' ? Buffer.from(frames) : frames;
    for (let at = 0; at < bytes.length; at += PIECE_BYTES)
      output?.enqueue(bytes.subarray(at, at + PIECE_BYTES));
  }

  function flush() {
    enqueue(pending);
    pending = '';
  }

  function write(frames: string | Long) {
    if (!output) return;
    if (sending || typeof frames !== 'string') {
      const sent = (sending ?? Promise.resolve()).then(() => send(frames)).catch(breakOff);
      sending = sent;
      return void sent.then(() => {
        if (sending === sent) sending = undefined;
      });
    }
    // Events made together leave in one write.
    if (!pending) queueMicrotask(flush);
    pending += frames;
  }

  async function send(frames: string | Long) {
    for await (const piece of typeof frames === 'string' ? [frames] : frames) {
      await caughtUp();
      if (!output) return;
      enqueue(piece);
    }
  }

  function breakOff(cause: unknown) {
    output?.error(cause);
    disconnect();
  }

  function release() {
    for (const resolve of waiting) resolve();
    waiting = [];
  }

  async function drained() {
    await sending;
    await caughtUp();
  }

  async function caughtUp() {
    flush();
    for (let backlog = output?.desiredSize; isBehind(); backlog = output?.desiredSize) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        waiting.push(resolve);
        timer = setTimeout(resolve, STALL_MS);
      });
      clearTimeout(timer);
      if (isBehind() && output?.desiredSize === backlog)
        breakOff(new Error('The client stopped reading'));
    }
  }

  function finish() {
    clearInterval(heartbeat);
    connection.removeEventListener('abort', disconnect);
    output = undefined;
    release();
  }

  function close() {
    if (sending) return void sending.then(() => setImmediate(close));
    flush();
    output?.close();
    finish();
  }

  function disconnect() {
    if (!output) return;
    finish();
    onDisconnect();
  }

  const heartbeat = setInterval(() => isBehind() || write(HEARTBEAT), HEARTBEAT_MS);
  const body = new ReadableStream<Uint8Array>(
    {
      start(controller) {
        output = controller;
      },
      pull: release,
      cancel: disconnect,
    },
    new ByteLengthQueuingStrategy({ highWaterMark: BACKLOG_BYTES }),
  );
  // Headers leave with the first bytes, and the next event may be a long way off.
  write(HEARTBEAT);
  if (connection.aborted) disconnect();
  connection.addEventListener('abort', disconnect);
  return { response: new Response(body, { headers }), write, drained, close };
}
