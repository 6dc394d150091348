import 'server-only';
import { requestError } from '@/lib/core/errors/request';
import { getConfig } from '@/lib/server/config/config';

/**
 * Where this request's browser reaches the app. It is only for a `redirect_uri`, which the other
 * side checks against those registered. The app's own redirects name no host.
 */
export function ownOrigin(headers: Headers): string {
  const first = (name: string) => headers.get(name)?.split(',')[0]?.trim();
  const host = (getConfig().TRUST_PROXY > 0 && first('x-forwarded-host')) || first('host') || '';
  const url = URL.parse(`${first('x-forwarded-proto') === 'https' ? 'https' : 'http'}://${host}`);
  if (url && url.href === `${url.origin}/`) return url.origin;
  throw requestError('malformed-request', { detail: 'The Host header is not a host.' });
}
