import { modelError } from '@/lib/core/errors/model';
import { isObject } from '@/lib/core/json/parse-json';
import { Rejection } from '../repair/rejection';
import type { Endpoint, WireRequest } from '../repair/wire';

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
): Promise<ReadableStream<Uint8Array>> {
  const response = await (endpoint.fetch ?? fetch)(completionsUrl(endpoint).href, {
    method: 'POST',
    headers: {
      ...(endpoint.apiKey && { authorization: `Bearer ${endpoint.apiKey}` }),
      'content-type': 'application/json',
    },
    body: JSON.stringify(request),
    redirect: 'error',
    signal,
  }).catch((error: Error) => {
    signal.throwIfAborted();
    // Only the cause is quoted: fetch's own message may hold a header or a URL's password.
    const cause = isObject(error.cause) ? (error.cause.code ?? error.cause.message) : undefined;
    throw modelError('model-unreachable', {
      values: endpoint.settings,
      detail: cause ? String(cause) : undefined,
    });
  });

  if (!response.ok) {
    throw new Rejection(await readStart(response), {
      status: response.status,
      retryAfterSeconds: parseRetryAfter(response.headers.get('retry-after')),
    });
  }
  if (!response.body) throw modelError('response-empty');
  return response.body;
}

async function readStart({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  const reader = body?.getReader();
  for (let size = 0; reader && size < MAX_ERROR_BYTES; ) {
    // The status is worth reporting even when its body breaks off.
    const chunk = (await reader.read().catch(() => undefined))?.value;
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
