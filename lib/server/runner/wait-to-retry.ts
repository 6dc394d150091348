import { AppError } from '@/lib/core/errors/app-error';

const MAX_TRIES = 6;

/** How long a service that is too busy should be left alone. Undefined if the error is no such refusal. */
export function waitToRetry(error: unknown, tries: number): number | undefined {
  if (!(error instanceof AppError) || tries >= MAX_TRIES) return undefined;
  const { code, httpStatus, retryAfterSeconds: seconds, detail = '' } = error.problem;
  const isBusy =
    httpStatus === 429 ||
    (code === 'tool-reported-error' && /\b429\b|rate.?limit|too many requests/i.test(detail));
  if (seconds !== undefined && (isBusy || httpStatus === 503 || httpStatus === 403))
    return seconds * 1000;
  return isBusy ? 500 * 2 ** (tries - 1) : undefined;
}
