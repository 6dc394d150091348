import { ACCOUNT_HEADER } from '@/lib/core/protocol/user';

/** What `ownName` is where nobody signs in. */
export const UNSIGNED_NAME = 'infly-chat';

let accountKey: string | undefined;

/** A page belongs to whoever it was opened for, until it closes. */
export function adoptAccount(key: string | undefined) {
  // The server renders everyone's pages with this one module.
  if (typeof window !== 'undefined') accountKey ??= key;
}

/** The name of the person's database, channel and locks, and how their storage keys begin. */
export function ownName(): string {
  return accountKey ? `${UNSIGNED_NAME}@${accountKey}` : UNSIGNED_NAME;
}

/** With these, our own server refuses a request if someone else has signed in meanwhile. */
export function accountHeaders(): [name: string, value: string][] {
  return accountKey ? [[ACCOUNT_HEADER, accountKey]] : [];
}

export function fetchOwn(url: string, init: RequestInit = {}): Promise<Response> {
  return fetch(url, { ...init, headers: [...new Headers(init.headers), ...accountHeaders()] });
}
