import { modelError } from '@/lib/core/errors/model';
import { Rejection } from '../repair/rejection';
import type { Endpoint, WireRequest } from '../repair/wire';
import { httpPost } from './http-post';

const MAX_ERROR_BYTES = 64 * 1024;

export function completionsUrl({ baseUrl }: Endpoint): URL {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/chat/completions`;
  return url;
}

/** Resolves with the body of a successful response, and throws a Rejection for any other. */
export async function postRequest(
  endpoint: Endpoint,
  request: WireRequest,
  signal: AbortSignal,
): Promise<AsyncIterable<Uint8Array>> {
  const unreachable = (detail?: string) =>
    modelError('model-unreachable', { values: endpoint.settings, detail });
  const response = await (endpoint.fetch ?? httpPost)(completionsUrl(endpoint).href, {
    method: 'POST',
    headers: {
      ...(endpoint.apiKey && { authorization: `Bearer ${endpoint.apiKey}` }),
      'content-type': 'application/json',
    },
    body: JSON.stringify(request),
    signal,
  }).catch((error: NodeJS.ErrnoException) => {
    signal.throwIfAborted();
    // Only the code is quoted: a message may hold a header or a URL's password.
    throw unreachable(error.code);
  });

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
