import 'server-only';
import { accessError } from '@/lib/core/errors/access';

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** The development server asks for no code, so a page that points its own name at loopback must not get in. */
export function checkHost(headers: Headers) {
  if (process.env.NODE_ENV === 'development' && !LOOPBACK_HOST.test(headers.get('host') ?? '')) {
    throw accessError('wrong-host');
  }
}

export function checkOrigin(headers: Headers) {
  if (isCrossSite(headers)) throw accessError('cross-site');
}

function isCrossSite(headers: Headers): boolean {
  const site = headers.get('sec-fetch-site');
  if (site) return site !== 'same-origin' && site !== 'none';
  // Browsers leave that header out over plain HTTP. Scripts send neither.
  const origin = headers.get('origin');
  const host = headers.get('x-forwarded-host') ?? headers.get('host');
  return origin !== null && URL.parse(origin)?.host !== host;
}
