import 'server-only';
import { accessError } from '@/lib/core/errors/access';
import { signInError } from '@/lib/core/errors/sign-in';
import { ACCOUNT_HEADER } from '@/lib/core/protocol/user';
import { awaitsAccessRule, getConfig } from '@/lib/server/config/config';
import { checkCode } from './check-code';
import { checkHost, checkOrigin } from './check-origin';
import { readSignedCookie, setSignedCookie } from './cookies';
import { userKey } from './people';
import { currentUser } from './session';

const ACCESS_COOKIE = 'infly-access';

/** Throws unless these headers may see the chat. */
export async function requireAccess(headers: Headers): Promise<'by-code' | undefined> {
  checkHost(headers);
  const config = getConfig();
  if (config.OIDC_ISSUER) return requireUser(headers);
  if (config.PUBLIC_ACCESS || process.env.NODE_ENV === 'development') return;
  if (awaitsAccessRule(config)) throw accessError('setup-needed');
  if (!config.ACCESS_CODE || (await readSignedCookie(ACCESS_COOKIE))) return;

  const bearer = headers.get('authorization')?.match(/^Bearer (.+)$/i)?.[1];
  if (!bearer) throw accessError('code-needed');
  // Header bytes arrive as Latin-1, and a code may be Chinese.
  await checkCode(Buffer.from(bearer, 'latin1').toString(), headers);
  return 'by-code';
}

async function requireUser(headers: Headers): Promise<undefined> {
  const user = await currentUser();
  if (!user) throw signInError('sign-in-needed');
  const expected = headers.get(ACCOUNT_HEADER);
  if (expected && expected !== userKey(user)) throw signInError('account-changed');
}

export async function requireApiAccess({ headers }: Request): Promise<void> {
  checkOrigin(headers);
  // With the cookie, a script that is in can't be locked out by other people's guesses.
  if (await requireAccess(headers)) await setSignedCookie(ACCESS_COOKIE, 'granted');
}

export async function enterCode(code: string, { headers }: Request): Promise<void> {
  checkHost(headers);
  checkOrigin(headers);
  await checkCode(code, headers);
  await setSignedCookie(ACCESS_COOKIE, 'granted');
}
