import 'server-only';
import { UI_MESSAGE_STREAM_HEADERS } from 'ai';
import type { Turn } from './turn';

/** Keeps proxies from closing a quiet stream, and lets the browser tell quiet from dead. */
const HEARTBEAT_MS = 10_000;

const headers = { ...UI_MESSAGE_STREAM_HEADERS, 'cache-control': 'no-cache, no-transform' };

/** The turn as the SDK's UI message stream. Losing the connection aborts the turn. */
export function turnResponse(turn: Turn, connection: AbortSignal): Response {
  let disconnect = () => {};

  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      let pending = '';
      const flush = () => {
        if (pending) controller.enqueue(Buffer.from(pending));
        pending = '';
      };
      // Events made together leave in one write.
      const write = (text: string) => {
        if (!pending) queueMicrotask(flush);
        pending += text;
      };

      const heartbeat = setInterval(() => write(': alive\n\n'), HEARTBEAT_MS);
      const stopListening = turn.listen({
        event: (event) => write(`data: ${JSON.stringify(event)}\n\n`),
        end() {
          clearInterval(heartbeat);
          write('data: [DONE]\n\n');
          flush();
          controller.close();
          disconnect = () => {};
        },
      });

      disconnect = () => {
        pending = '';
        clearInterval(heartbeat);
        stopListening();
        turn.abort();
      };
    },
    cancel: () => disconnect(),
  });

  if (connection.aborted) disconnect();
  connection.addEventListener('abort', () => disconnect());
  return new Response(body, { headers });
}
