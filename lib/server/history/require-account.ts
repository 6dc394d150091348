import { requireCaller } from '@/lib/server/access/gate';
import 'server-only';
import { signInError } from '@/lib/core/errors/sign-in';
import { ACCOUNT_HEADER } from '@/lib/core/protocol/user';

/** Whose history a request is about. */
export async function requireAccount(request: Request): Promise<string> {
  const { visitor, user } = await requireCaller(request);
  if (!user) throw signInError('sign-in-needed');
  // The gate lets a request in that names no account, as a page from before sign-in sends.
  if (!request.headers.get(ACCOUNT_HEADER)) throw signInError('account-changed');
  return visitor;
}
