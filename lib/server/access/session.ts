import { lastingRecords } from '@/lib/server/state/shared-state';
import 'server-only';
import { nanoid } from 'nanoid';
import type { User } from '@/lib/core/protocol/user';
import { getConfig } from '@/lib/server/config/config';
import { count } from '@/lib/server/state/shared-state';
import { clearCookie, readSealedCookie, setSealedCookie } from './cookies';
import { isAllowed } from './people';

const SESSION_COOKIE = 'infly-session';
/** Also how long someone whom the identity provider has dropped can stay, if a pattern fits them. */
const LIFETIME_SECONDS = 24 * 60 * 60;

interface Session {
  id: string;
  user: User;
}

/** Kept on the server, so that a copy of the cookie is no use after sign-out. */
const keyOf = ({ id }: Session) => `signed-out:${id}`;

/** The count is this process's own as well, so it holds while Redis is down. */
async function hasSignedOut(session: Session): Promise<boolean> {
  if ((await count(keyOf(session), 0, LIFETIME_SECONDS * 1000)).value > 0) return true;
  return (
    !getConfig().REDIS_URL && (await (await lastingRecords()).get(keyOf(session)))[0] !== undefined
  );
}

/** Who sent this request. The issuer is not asked, so people stay in while it is down. */
export async function currentUser(): Promise<User | undefined> {
  if (!getConfig().OIDC_ISSUER) return undefined;
  const session = await readSealedCookie<Session>(SESSION_COOKIE);
  if (!session || !isAllowed(session.user)) return undefined;
  return (await hasSignedOut(session)) ? undefined : session.user;
}

export async function startSession(user: User) {
  await endSession();
  await setSealedCookie(SESSION_COOKIE, { id: nanoid(), user }, LIFETIME_SECONDS);
}

export async function endSession() {
  const session = await readSealedCookie<Session>(SESSION_COOKIE);
  if (session) {
    await count(keyOf(session), 1, LIFETIME_SECONDS * 1000);
    if (!getConfig().REDIS_URL)
      await (await lastingRecords()).set(keyOf(session), '1', LIFETIME_SECONDS * 1000);
  }
  await clearCookie(SESSION_COOKIE);
}
