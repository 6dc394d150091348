import 'server-only';
import type { JSONRPCErrorResponse, RequestId } from '@modelcontextprotocol/client';
import { nanoid } from 'nanoid';
import { AppError, type Problem } from '@/lib/core/errors/app-error';
import { toSourceProblem } from '../connector/failures';

/** No server can know it, and so pass off its words as ours. */
const MARK = nanoid();

/** Stands in for a reply that can't be read, so that its request fails and no other does. */
export function failedReply(id: RequestId, error: unknown): JSONRPCErrorResponse {
  const data = toSourceProblem(error, 'source-interrupted');
  return { jsonrpc: '2.0', id, error: { code: -32_603, message: MARK, data } };
}

export function causeOfFailedReply(error: unknown): AppError | undefined {
  const { message, data } = Object(error);
  return String(message).includes(MARK) ? new AppError(data as Problem) : undefined;
}
