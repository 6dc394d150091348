import 'server-only';
import { UI_MESSAGE_STREAM_HEADERS } from 'ai';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';

/** Keeps proxies from closing a quiet stream, and lets the browser tell quiet from dead. */
const HEARTBEAT_MS = 10_000;
const HEARTBEAT = ': alive\n\n';

export const LAST_FRAME = 'data: [DONE]\n\n';

const headers = { ...UI_MESSAGE_STREAM_HEADERS, 'cache-control': 'no-cache, no-transform' };

export function toFrame(event: TurnEvent): string {
  return `data: ${JSON.stringify(event)}\n\n`;
}

export interface EventStream {
  response: Response;
  write(frames: string): void;
  /** Without `LAST_FRAME` before it, the client takes this for a lost connection. */
  close(): void;
}

/** A response in the SDK's UI message stream format. `onDisconnect` is called if the client leaves. */
export function eventStream(connection: AbortSignal, onDisconnect: () => void): EventStream {
  let output: ReadableStreamDefaultController<Uint8Array> | undefined;
  let pending = '';

  function flush() {
    if (pending) output?.enqueue(Buffer.from(pending));
    pending = '';
  }

  /** Events made together leave in one write. */
  function write(frames: string) {
    if (!pending) queueMicrotask(flush);
    pending += frames;
  }

  function close() {
    flush();
    clearInterval(heartbeat);
    output?.close();
    output = undefined;
  }

  function disconnect() {
    if (!output) return;
    clearInterval(heartbeat);
    output = undefined;
    onDisconnect();
  }

  const heartbeat = setInterval(write, HEARTBEAT_MS, HEARTBEAT);
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      output = controller;
    },
    cancel: disconnect,
  });
  // Headers leave with the first bytes, and the next event may be a long way off.
  write(HEARTBEAT);
  if (connection.aborted) disconnect();
  connection.addEventListener('abort', disconnect);
  return { response: new Response(body, { headers }), write, close };
}
