import 'server-only';
import { nanoid } from 'nanoid';
import { readSignedCookie, setSignedCookie } from './signed-cookie';

const VISITOR_COOKIE = 'infly-visitor';

/** The visitor's id, from their signed cookie. Anyone without one is given a new one. */
export async function identifyVisitor(): Promise<string> {
  const known = await readSignedCookie(VISITOR_COOKIE);
  if (known) return known;
  const id = nanoid();
  await setSignedCookie(VISITOR_COOKIE, id);
  return id;
}
