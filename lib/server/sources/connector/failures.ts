import { systemCode } from '@/lib/server/runtime/system-code';
import 'server-only';
import { AppError, type Problem } from '@/lib/core/errors/app-error';
import { sourceError } from '@/lib/core/errors/source';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { redactReply } from '@/lib/server/config/redact';

export const MAX_REPLY_BYTES = 32 * MEGABYTE;

const MAX_DETAIL_LENGTH = 1500;
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

export function tooLarge(bytes = MAX_REPLY_BYTES): AppError {
  return sourceError('reply-too-large', { values: { megabytes: bytes / MEGABYTE } });
}

export function httpError(status: number, body?: string, headers?: Headers): AppError {
  const values = { status };
  if (status < 400) return sourceError('source-redirected', { values });
  if (status === 401) return sourceError('source-unauthorized', { values, detail: body });
  const code = status < 500 ? 'source-http-error' : 'source-server-error';
  // Seconds, or a date.
  const after = headers?.get('retry-after') ?? '';
  const seconds = /^\d+(\.\d+)?$/.test(after)
    ? Number(after)
    : Math.max((Date.parse(after) - Date.now()) / 1000, 0);
  const { problem } = sourceError(code, { values, detail: body });
  return new AppError({
    ...problem,
    httpStatus: status,
    retryAfterSeconds: Number.isNaN(seconds) ? undefined : seconds,
  });
}

/** Every failure of a source passes through here, and so loses any credential that it quotes. */
export function toSourceProblem(
  error: unknown,
  otherwise: 'source-unreachable' | 'source-interrupted',
): Problem {
  const problem = problemOf(error, otherwise);
  const detail = redactReply(problem.detail)?.trim().slice(0, MAX_DETAIL_LENGTH).toWellFormed();
  return { ...problem, detail: detail || undefined };
}

function problemOf(error: unknown, otherwise: Parameters<typeof sourceError>[0]): Problem {
  // Not `instanceof`: sources are shared between Next's bundles, and each has its own AppError.
  const { problem, message } = Object(error);
  if (problem) return problem;
  // A network error's code says enough, and its message would show the address.
  const code = systemCode(error);
  const neverRan = code && NEVER_CONNECTED.test(code);
  return sourceError(neverRan ? 'source-unreachable' : otherwise, { detail: code ?? message })
    .problem;
}
