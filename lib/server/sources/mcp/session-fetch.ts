import { limited } from '@/lib/server/bytes/read-stream';
import 'server-only';
import { ReadableStream } from 'node:stream/web';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FetchLike } from '@modelcontextprotocol/client';
import { parseJson } from '@/lib/core/json/parse-json';
import { quoteInexact } from '@/lib/core/json/quote-inexact';
import { readBytes } from '@/lib/server/bytes/read-stream';
import { MAX_REPLY_BYTES, tooLarge } from '../connector/failures';
import { failedReply } from './failed-reply';
import { readLines } from './read-lines';

const LISTEN_WAIT_MS = 500;
const GOODBYE_TIMEOUT_MS = 2000;

/**
 * The `fetch` of one MCP session. It caps each message and keeps its digits. `onStreamEnd` hears of
 * the end of a standing GET, on which the older SSE transport gets all its replies. `blank` takes
 * the person's token out of them.
 */
export function sessionFetch(
  onStreamEnd: (reason?: unknown) => void,
  blank: (text: string) => string,
): FetchLike {
  let listening: Promise<unknown> | undefined;

  async function* relay(events: AsyncIterable<Uint8Array>, { method, body }: RequestInit) {
    let failure: unknown;
    try {
      yield* exactEvents(events, blank);
    } catch (error) {
      failure = error;
      // The client would go on waiting for a reply whose stream has failed.
      const { id } = Object(parseJson(String(body)));
      if (id === undefined) throw error;
      yield Buffer.from(`\n\ndata: ${JSON.stringify(failedReply(id, error))}\n\n`);
    } finally {
      if (method !== 'POST') onStreamEnd(failure);
    }
  }

  return async (url, init = {}) => {
    const signal = init.method === 'DELETE' ? AbortSignal.timeout(GOODBYE_TIMEOUT_MS) : init.signal;
    // A question that the server asks before the standing GET is open would be lost.
    await listening;
    const sent = fetch(url, { ...init, signal, cache: 'no-store' });
    if (init.method === 'GET') {
      listening = Promise.race([sent.catch(() => {}), sleep(LISTEN_WAIT_MS, 0, { ref: false })]);
    }
    const response = await sent;
    if (!response.body) return response;
    const body = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '')
      ? (ReadableStream.from(relay(response.body, init)) as BodyInit)
      : quoteInexact(
          blank((await readBytes(limited(response.body, MAX_REPLY_BYTES, tooLarge))).toString()),
        );
    return new Response(body, response);
  };
}

async function* exactEvents(stream: AsyncIterable<Uint8Array>, blank: (text: string) => string) {
  let eventSize = 0;
  for await (const line of readLines(stream)) {
    if (typeof line !== 'string') throw tooLarge();
    eventSize = line.trim() ? eventSize + line.length : 0;
    if (eventSize > MAX_REPLY_BYTES) throw tooLarge();
    yield Buffer.from(`${blank(/^data:\s*[^/\s]/.test(line) ? quoteInexact(line) : line)}\n`);
  }
}
