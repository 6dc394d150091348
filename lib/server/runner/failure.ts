import { AppError, type Problem } from '@/lib/core/errors/app-error';
import { withCaution } from '@/lib/core/errors/source';
import { turnError } from '@/lib/core/errors/turn';
import { logError } from '@/lib/server/runtime/log';
import type { ReadyCall } from './setup';

/** After these, nothing was sent to the service. */
const NEVER_SENT = [
  'source-unreachable',
  'source-not-started',
  'connect-declined',
  'connect-needed',
];

/** What a tool threw, as it is shown. One that changes things may have done so before it crashed. */
export function toolFailure(
  { name, tool }: Pick<ReadyCall, 'name' | 'tool'>,
  error: unknown,
): AppError {
  if (error instanceof AppError) return error;
  logError('tool-crashed', error, { tool: name });
  const { problem } = turnError('tool-crashed');
  return new AppError(
    tool.readOnly || tool.approval === 'confirm-only' ? problem : withCaution(problem),
  );
}

export function outcomeOf({ code, mayHaveRun }: Problem) {
  if (NEVER_SENT.includes(code)) return 'not-run';
  return mayHaveRun ? 'unknown' : 'failed';
}
