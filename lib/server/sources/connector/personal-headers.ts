import { signInError } from '@/lib/core/errors/sign-in';
import type { User } from '@/lib/core/protocol/user';
import { namesUser, USER_PLACEHOLDER } from '@/lib/server/config/tools/user-placeholders';

type HeaderValues = Record<string, string>;

/** What a header can't hold, or what could end a value inside one, such as a cookie. */
const UNSAFE = /[^\x21-\x7e]|[%;,"\\]/gu;

/** The configured headers that are the same for everyone, with which a catalogue is listed. */
export function commonHeaders(configured: HeaderValues): HeaderValues {
  return Object.fromEntries(Object.entries(configured).filter(([, value]) => !namesUser(value)));
}

/** The others, filled in. Leaving them out of a call could give it the rights of the service itself. */
export function personalHeaders(configured: HeaderValues, user: User | undefined): HeaderValues {
  const fill = (_: string, field: 'id' | 'email') => {
    if (!user) throw signInError('person-needed');
    return user[field].toWellFormed().replace(UNSAFE, encodeURIComponent);
  };
  return Object.fromEntries(
    Object.entries(configured)
      .filter(([, value]) => namesUser(value))
      .map(([name, value]) => [name, value.replace(USER_PLACEHOLDER, fill)]),
  );
}
