import 'server-only';
import { AppError } from '@/lib/core/errors/app-error';
import { requestError } from '@/lib/core/errors/request';
import { ConfigError } from '@/lib/server/config/config';
import { logError } from '@/lib/server/runtime/log';

/** An unexpected error's own words could hold anything, so only the log gets them. */
export function toAppError(error: unknown): AppError {
  if (error instanceof AppError) return error;
  if (error instanceof ConfigError) {
    return requestError('bad-configuration', { detail: error.faults.join('\n') });
  }
  logError('internal-error', error);
  return requestError('internal', { cause: error });
}
