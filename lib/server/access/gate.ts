import 'server-only';
import { accessError } from '@/lib/core/errors/access';
import { getConfig, reachesOutside } from '@/lib/server/config/config';
import { checkCode } from './check-code';
import { checkHost, checkOrigin } from './check-origin';
import { readSignedCookie, setSignedCookie } from './signed-cookie';

const ACCESS_COOKIE = 'infly-access';

/** Throws unless these headers may see the chat. */
export async function requireAccess(headers: Headers): Promise<'by-code' | undefined> {
  checkHost(headers);
  const config = getConfig();
  if (config.PUBLIC_ACCESS || process.env.NODE_ENV === 'development') return;
  if (!config.ACCESS_CODE) {
    if (reachesOutside(config)) throw accessError('setup-needed');
    return;
  }
  if (await readSignedCookie(ACCESS_COOKIE)) return;

  const bearer = headers.get('authorization')?.match(/^Bearer (.+)$/i)?.[1];
  if (!bearer) throw accessError('code-needed');
  // Header bytes arrive as Latin-1, and a code may be Chinese.
  await checkCode(Buffer.from(bearer, 'latin1').toString(), headers);
  return 'by-code';
}

export async function requireApiAccess({ headers }: Request): Promise<void> {
  checkOrigin(headers);
  // With the cookie, a script that is in can't be locked out by other people's guesses.
  if (await requireAccess(headers)) await setSignedCookie(ACCESS_COOKIE, 'granted');
}

export async function signIn(code: string, { headers }: Request): Promise<void> {
  checkHost(headers);
  checkOrigin(headers);
  await checkCode(code, headers);
  await setSignedCookie(ACCESS_COOKIE, 'granted');
}
