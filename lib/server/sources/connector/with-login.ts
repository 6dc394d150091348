import { unescape as decodeUrl } from 'node:querystring';

/** `fetch` refuses `user:password@` in a URL, so that becomes the header that it stands for. */
export function withLogin(address: string | URL, given: Record<string, string> = {}) {
  const url = new URL(address);
  const headers = new Headers(given);
  if ((url.username || url.password) && !headers.has('authorization')) {
    const login = Buffer.from(decodeUrl(`${url.username}:${url.password}`));
    headers.set('authorization', `Basic ${login.toString('base64')}`);
  }
  url.username = '';
  url.password = '';
  return { url, headers };
}
