import 'server-only';
import { hash } from 'node:crypto';
import type { Account, User } from '@/lib/core/protocol/user';
import { getConfig } from '@/lib/server/config/config';
import { matchesUser } from '@/lib/server/config/people/user-patterns';

export function isAllowed({ email }: User): boolean {
  return matchesUser(getConfig().ALLOWED_USERS ?? [], email);
}

export function isAdmin(user: User | undefined): boolean {
  return user !== undefined && matchesUser(getConfig().ADMIN_USERS ?? [], user.email);
}

/** The same on every device and instance. Another issuer may give the same `id` to someone else. */
export function visitorOf({ id }: User): string {
  const issuer = getConfig().OIDC_ISSUER?.replace(/\/$/, '');
  return hash('sha256', JSON.stringify([issuer, id])).slice(0, 32);
}

export function describeAccount(user: User): Account {
  return { visitor: visitorOf(user), email: user.email, name: user.name, admin: isAdmin(user) };
}
