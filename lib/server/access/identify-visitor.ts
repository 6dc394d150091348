import 'server-only';
import { nanoid } from 'nanoid';
import { readSignedCookie, setSignedCookie } from './cookies';
import { userKey } from './people';
import { currentUser } from './session';

const VISITOR_COOKIE = 'infly-visitor';

/** The signed-in person's key, or else the id in this browser's cookie, which is made if need be. */
export async function identifyVisitor(): Promise<string> {
  const user = await currentUser();
  if (user) return userKey(user);
  const known = await readSignedCookie(VISITOR_COOKIE);
  if (known) return known;
  const id = nanoid();
  await setSignedCookie(VISITOR_COOKIE, id);
  return id;
}
