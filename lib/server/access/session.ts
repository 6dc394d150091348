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
async function countSignOuts({ id }: Session, more: number): Promise<number> {
  return (await count(`signed-out:${id}`, more, LIFETIME_SECONDS * 1000)).value;
}

/** Who sent this request. The issuer is not asked, so people stay in while it is down. */
export async function currentUser(): Promise<User | undefined> {
  if (!getConfig().OIDC_ISSUER) return undefined;
  const session = await readSealedCookie<Session>(SESSION_COOKIE);
  if (!session || !isAllowed(session.user)) return undefined;
  return (await countSignOuts(session, 0)) > 0 ? undefined : session.user;
}

export async function startSession(user: User) {
  await endSession();
  await setSealedCookie(SESSION_COOKIE, { id: nanoid(), user }, LIFETIME_SECONDS);
}

export async function endSession() {
  const session = await readSealedCookie<Session>(SESSION_COOKIE);
  if (session) await countSignOuts(session, 1);
  await clearCookie(SESSION_COOKIE);
}
