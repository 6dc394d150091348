import 'server-only';
import { ReadableStream } from 'node:stream/web';
import type { FetchLike } from '@modelcontextprotocol/client';
import { MAX_REPLY_BYTES, tooLarge } from '../connector/failures';

const GOODBYE_TIMEOUT_MS = 2000;

interface SessionOptions {
  /** Whether replies come on a standing GET, as in the older SSE transport. */
  listens: boolean;
  /** The client would go on waiting for a reply whose stream has failed. */
  onBroken(reason: unknown): void;
}

/** The `fetch` of one MCP session, which caps the size of all that the server sends in it. */
export function sessionFetch({ listens, onBroken }: SessionOptions): FetchLike {
  let received = 0;

  async function* capped(body: AsyncIterable<Uint8Array>) {
    try {
      for await (const chunk of body) {
        received += chunk.length;
        if (received > MAX_REPLY_BYTES) throw tooLarge();
        yield chunk;
      }
    } catch (error) {
      onBroken(error);
      throw error;
    }
  }

  return async (url, init = {}) => {
    const opensStream = init.method === 'GET' && !new Headers(init.headers).has('last-event-id');
    // The protocol's way to say that there is no such stream. One call has no use for it.
    if (opensStream && !listens) return new Response(null, { status: 405 });

    const signal = init.method === 'DELETE' ? AbortSignal.timeout(GOODBYE_TIMEOUT_MS) : init.signal;
    const response = await fetch(url, { ...init, signal, cache: 'no-store' });
    if (!response.body) return response;
    return new Response(ReadableStream.from(capped(response.body)) as BodyInit, response);
  };
}
