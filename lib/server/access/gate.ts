import { nanoid } from 'nanoid';
import type { Caller, User } from '@/lib/core/protocol/user';
import 'server-only';
import { accessError } from '@/lib/core/errors/access';
import { signInError } from '@/lib/core/errors/sign-in';
import { ACCOUNT_HEADER } from '@/lib/core/protocol/user';
import { awaitsAccessRule, getConfig } from '@/lib/server/config/config';
import { checkCode } from './check-code';
import { checkHost, checkOrigin } from './check-origin';
import { readSignedCookie, setSignedCookie } from './cookies';
import { visitorOf } from './people';
import { currentUser } from './session';

const ACCESS_COOKIE = 'infly-access';

const VISITOR_COOKIE = 'infly-visitor';

/** Throws unless these headers may see the chat. Resolves with the person, where people sign in. */
export async function requireAccess(headers: Headers): Promise<{ user?: User; byCode?: true }> {
  checkHost(headers);
  const config = getConfig();
  if (config.OIDC_ISSUER) return { user: await requireUser(headers) };
  if (config.PUBLIC_ACCESS || process.env.NODE_ENV === 'development') return {};
  if (awaitsAccessRule(config)) throw accessError('setup-needed');
  if (!config.ACCESS_CODE || (await readSignedCookie(ACCESS_COOKIE))) return {};

  const bearer = headers.get('authorization')?.match(/^Bearer (.+)$/i)?.[1];
  if (!bearer) throw accessError('code-needed');
  // Header bytes arrive as Latin-1, and a code may be Chinese.
  await checkCode(Buffer.from(bearer, 'latin1').toString(), headers);
  return { byCode: true };
}

async function requireUser(headers: Headers): Promise<User> {
  const user = await currentUser();
  if (!user) throw signInError('sign-in-needed');
  const expected = headers.get(ACCOUNT_HEADER);
  if (expected && expected !== visitorOf(user)) throw signInError('account-changed');
  return user;
}

/** The first step of every API route: lets the request in, and says who sent it. */
export async function requireCaller({ headers }: Request): Promise<Caller> {
  checkOrigin(headers);
  const { user, byCode } = await requireAccess(headers);
  // With the cookie, a script that is in can't be locked out by other people's guesses.
  if (byCode) await setSignedCookie(ACCESS_COOKIE, 'granted');
  if (user) return { visitor: visitorOf(user), user };
  const known = await readSignedCookie(VISITOR_COOKIE);
  const visitor = known ?? nanoid();
  if (!known) await setSignedCookie(VISITOR_COOKIE, visitor);
  return { visitor };
}

export async function enterCode(code: string, { headers }: Request): Promise<void> {
  checkHost(headers);
  checkOrigin(headers);
  await checkCode(code, headers);
  await setSignedCookie(ACCESS_COOKIE, 'granted');
}
