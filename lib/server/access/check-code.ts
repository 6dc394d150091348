import 'server-only';
import { createHash, timingSafeEqual } from 'node:crypto';
import { accessError } from '@/lib/core/errors/access';
import { getConfig } from '@/lib/server/config/config';
import { count } from '@/lib/server/state/shared-state';
import { clientAddress } from './client-address';

const MAX_GUESSES = 10;
const WINDOW_MS = 60_000;

const digest = (text: string) => createHash('sha256').update(text).digest();

export async function checkCode(guess: string, headers: Headers): Promise<void> {
  const code = getConfig().ACCESS_CODE;
  const right = code !== undefined && timingSafeEqual(digest(guess.trim()), digest(code));
  const counter = `guesses:${clientAddress(headers)}`;
  const { value: wrong, expiresInMs } = await count(counter, right ? 0 : 1, WINDOW_MS);

  // Past the limit even the right code is refused. Otherwise a guesser could go on, and tell it
  // from the wrong ones.
  if (wrong + (right ? 1 : 0) > MAX_GUESSES) {
    const seconds = Math.ceil(expiresInMs / 1000);
    throw accessError('too-many-guesses', { values: { seconds }, retryAfterSeconds: seconds });
  }
  if (!right) throw accessError('wrong-code');
}
