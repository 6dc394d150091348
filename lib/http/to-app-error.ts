import 'server-only';
import { AppError } from '@/lib/app-error';
import { ConfigError } from '@/lib/config/config';
import { requestError } from '@/lib/i18n/errors/request';
import { logError } from '@/lib/log';

/** An unexpected error's own words could hold anything, so only the log gets them. */
export function toAppError(error: unknown): AppError {
  if (error instanceof AppError) return error;
  if (error instanceof ConfigError) {
    return requestError('bad-configuration', { detail: error.faults.join('\n') });
  }
  logError('internal-error', error);
  return requestError('internal', { cause: error });
}
