import 'server-only';
import { signInError } from '@/lib/core/errors/sign-in';
import { ACCOUNT_HEADER } from '@/lib/core/protocol/user';
import { requireApiAccess } from '@/lib/server/access/gate';
import { userKey } from '@/lib/server/access/people';
import { currentUser } from '@/lib/server/access/session';

/** Whose history a request is about. */
export async function requireOwner(request: Request): Promise<string> {
  await requireApiAccess(request);
  const user = await currentUser();
  if (!user) throw signInError('sign-in-needed');
  // The gate lets a request in that names no account, as a page from before sign-in sends.
  if (!request.headers.get(ACCOUNT_HEADER)) throw signInError('account-changed');
  return userKey(user);
}
