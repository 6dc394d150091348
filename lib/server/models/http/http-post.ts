import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import type { Post } from './endpoint';

const CONNECT_TIMEOUT_MS = 10_000;

/** Not `fetch`, whose web streams and cache layer were a fifth of the work before a first token. */
export const httpPost: Post = (url, { headers, body, signal }) =>
  new Promise((resolve, reject) => {
    const request = (url.startsWith('https:') ? secureRequest : plainRequest)(url, {
      method: 'POST',
      headers: { ...headers, 'user-agent': 'infly-chat', 'accept-encoding': 'identity' },
      timeout: CONNECT_TIMEOUT_MS,
    });
    // The `signal` option destroys with an error, which nothing handles once the body has arrived.
    signal.addEventListener('abort', () => request.destroy());
    request.on('timeout', () => {
      if (!request.socket?.connecting) return;
      request.destroy(Object.assign(new Error('No connection'), { code: 'ETIMEDOUT' }));
    });
    request.on('error', reject).end(body);
    request.on('response', (response) =>
      resolve({
        status: response.statusCode ?? 0,
        headers: { get: (name) => response.headers[name]?.toString() ?? null },
        body: response,
      }),
    );
  });
