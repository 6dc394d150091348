import 'server-only';
import type { Problem } from '@/lib/core/errors/app-error';
import { signInError } from '@/lib/core/errors/sign-in';
import { redirectTo } from '@/lib/server/http/redirect-to';
import { toAppError } from '@/lib/server/http/to-app-error';
import { log } from '@/lib/server/runtime/log';
import { checkHost, checkOrigin } from './check-origin';
import {
  clearCookie,
  readSealedCookie,
  readSignedCookie,
  setSealedCookie,
  setSignedCookie,
} from './cookies';
import { type Challenge, challengeIssuer, readAnswer } from './issuer';
import { ownOrigin } from './own-origin';
import { isAllowed } from './people';
import { endSession, startSession } from './session';

const ATTEMPT_SECONDS = 15 * 60;
const FAILURE_COOKIE = 'infly-sign-in-failure';
/** The issuer remembers the last person, and would sign the next one in as them unless told to ask. */
const MUST_ASK_COOKIE = 'infly-must-ask';

/** One for each attempt, so that two tabs can sign in at once. */
const attemptCookie = (state: string) => `infly-attempt-${state.slice(0, 8)}`;

/** Only this app's own pages: a path such as `//host` would lead away from it. */
export function returnPath(asked: unknown): string {
  return typeof asked === 'string' && /^(\/[\w-]{1,64}){1,3}$/.test(asked) ? asked : '/';
}

export async function beginSignIn({ url, headers }: Request): Promise<Response> {
  checkHost(headers);
  const to = returnPath(new URL(url).searchParams.get('to'));
  const redirectUri = `${ownOrigin(headers)}/api/auth/callback`;
  try {
    const mustAsk = Boolean(await readSignedCookie(MUST_ASK_COOKIE));
    const { challenge, url: atIssuer } = await challengeIssuer(redirectUri, mustAsk);
    await setSealedCookie(attemptCookie(challenge.state), { ...challenge, to }, ATTEMPT_SECONDS);
    return redirectTo(atIssuer);
  } catch (error) {
    return showFailure(error, to);
  }
}

export async function finishSignIn({ url }: Request): Promise<Response> {
  const { search, searchParams } = new URL(url);
  const cookie = attemptCookie(searchParams.get('state') ?? '');
  const attempt = await readSealedCookie<Challenge & { to: string }>(cookie);
  if (!attempt) return showFailure(signInError('sign-in-stale'), '/');
  await clearCookie(cookie);
  try {
    const user = await readAnswer(attempt, search);
    if (!isAllowed(user)) throw signInError('not-allowed', { values: { email: user.email } });
    await startSession(user);
    await clearCookie(MUST_ASK_COOKIE);
    return redirectTo(attempt.to);
  } catch (error) {
    await setSignedCookie(MUST_ASK_COOKIE, 'yes');
    return showFailure(error, attempt.to);
  }
}

export async function signOut({ headers }: Request): Promise<void> {
  checkOrigin(headers);
  await endSession();
  await setSignedCookie(MUST_ASK_COOKIE, 'yes');
}

/**
 * The reason for a refusal travels in a cookie. In the address, anyone could put their own text on
 * our page.
 */
async function showFailure(error: unknown, to: string): Promise<Response> {
  const { problem } = toAppError(error);
  log('sign-in-failed', { code: problem.code, detail: problem.detail });
  await setSealedCookie(FAILURE_COOKIE, problem, ATTEMPT_SECONDS);
  return redirectTo(`/sign-in?${new URLSearchParams({ failed: '1', to })}`);
}

export function lastFailure(): Promise<Problem | undefined> {
  return readSealedCookie<Problem>(FAILURE_COOKIE);
}
