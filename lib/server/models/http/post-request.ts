import { modelError } from '@/lib/core/errors/model';
import type { Endpoint, Post } from './endpoint';
import { httpPost } from './http-post';
import { Rejection } from './rejection';

const MAX_ERROR_BYTES = 64 * 1024;

/** The server closed a kept connection just as it was used. Another try gets a new one. */
const CLOSED = ['ECONNRESET', 'EPIPE'];

/** Resolves with the body of a successful response, and throws a Rejection for any other. */
export async function postRequest(
  endpoint: Endpoint,
  url: string,
  init: Parameters<Post>[1],
): Promise<AsyncIterable<Uint8Array>> {
  const unreachable = (detail?: string) =>
    modelError('model-unreachable', { values: endpoint.settings, detail });
  const response = await (endpoint.fetch ?? httpPost)(url, init).catch(
    (error: NodeJS.ErrnoException) => {
      init.signal.throwIfAborted();
      if (CLOSED.includes(error.code ?? ''))
        throw new Rejection(`${error.code}`, undefined, 'model-unreachable');
      // Only the code is quoted: a message may hold a header or a URL's password.
      throw unreachable(error.code);
    },
  );

  if (response.status >= 300 && response.status < 400) throw unreachable('unexpected redirect');
  if (response.status >= 400) {
    throw new Rejection(await readStart(response.body), {
      status: response.status,
      retryAfterSeconds: parseRetryAfter(response.headers.get('retry-after')),
    });
  }
  if (!response.body) throw modelError('response-empty');
  return response.body;
}

async function readStart(body: AsyncIterable<Uint8Array> | null): Promise<string> {
  const chunks: Uint8Array[] = [];
  const reader = body?.[Symbol.asyncIterator]();
  for (let size = 0; reader && size < MAX_ERROR_BYTES; ) {
    // The status is worth reporting even when its body breaks off.
    const chunk = (await reader.next().catch(() => undefined))?.value;
    if (!chunk) break;
    chunks.push(chunk);
    size += chunk.length;
  }
  return Buffer.concat(chunks).toString();
}

function parseRetryAfter(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^[\d.]+$/.test(header)
    ? Number(header)
    : (Date.parse(header) - Date.now()) / 1000;
  return Number.isFinite(seconds) ? Math.max(0, seconds) : undefined;
}
