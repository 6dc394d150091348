import { fetchOwn } from '@/lib/client/account/account';
import { messageError } from '@/lib/core/errors/message';
import { refusalOf } from './read-events';

/** Asks our own server, by POST if there is a `body`. Rejects only with an `AppError`. */
export async function fetchJson<T>(url: string, body?: unknown): Promise<T> {
  const post = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetchOwn(url, body === undefined ? {} : post).catch(lost);
  if (!response.ok) throw await refusalOf(response);
  return response.json().catch(lost);
}

function lost(): never {
  throw messageError('connection-lost');
}
