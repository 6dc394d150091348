import 'server-only';
import { createHash, timingSafeEqual } from 'node:crypto';
import { getConfig } from '@/lib/config/config';
import { accessError } from '@/lib/i18n/errors/access';
import { clientAddress } from './client-address';
import { sharedState } from './shared-state';

const MAX_GUESSES = 10;
const WINDOW_SECONDS = 60;

const digest = (text: string) => createHash('sha256').update(text).digest();

export async function checkCode(guess: string, headers: Headers): Promise<void> {
  const code = getConfig().ACCESS_CODE;
  const right = code !== undefined && timingSafeEqual(digest(guess.trim()), digest(code));
  const counter = `guesses:${clientAddress(headers)}`;
  const wrong = await sharedState().add(counter, right ? 0 : 1, WINDOW_SECONDS * 1000);

  // Past the limit the right code is refused too, or the refusals would single it out.
  if (wrong + (right ? 1 : 0) > MAX_GUESSES) {
    throw accessError('too-many-guesses', {
      values: { seconds: WINDOW_SECONDS },
      retryAfterSeconds: WINDOW_SECONDS,
    });
  }
  if (!right) throw accessError('wrong-code');
}
