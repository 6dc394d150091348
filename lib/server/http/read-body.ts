import * as z from 'zod/mini';
import { AppError } from '@/lib/core/errors/app-error';
import { requestError } from '@/lib/core/errors/request';
import { isTooBusy, MAX_CONTAINERS } from '@/lib/core/json/is-too-busy';
import { MAX_JSON_DEPTH, nestsDeeper } from '@/lib/core/json/nests-deeper';
import { parseJson } from '@/lib/core/json/parse-json';
import { limited, readBytes } from '@/lib/server/bytes/read-stream';

export const malformed = (detail: string) => requestError('malformed-request', { detail });
export const tooLargeRequest = (limit: number) =>
  requestError('request-too-large', { values: { kilobytes: limit / 1024 } });

export function requireJson({ headers }: Request) {
  if (!/^application\/json\b/i.test(headers.get('content-type') ?? ''))
    throw requestError('not-json');
}

export async function readJson<T>(request: Request, schema: z.core.$ZodType<T>, maxBytes: number) {
  requireJson(request);
  return checkJson(await readBytes(bodyOf(request, maxBytes)), schema);
}

export function checkJson<T>(json: Buffer, schema: z.core.$ZodType<T>): T {
  const text = json.toString();
  if (isTooBusy(text)) throw malformed(`It has more than ${MAX_CONTAINERS} objects and lists.`);
  const body = parseJson(text);
  if (body === undefined) throw malformed('The body is not valid JSON.');
  if (nestsDeeper(body)) throw malformed(`It nests deeper than ${MAX_JSON_DEPTH} levels.`);

  const parsed = z.safeParse(schema, body);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`);
  throw malformed(faults.join('; '));
}

/** A request's bytes, refused as soon as they are known to be too many. */
export async function* bodyOf(request: Request, maxBytes: number) {
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLargeRequest(maxBytes);
  try {
    yield* limited(request.body, maxBytes, tooLargeRequest);
  } catch (error) {
    throw error instanceof AppError ? error : malformed('The body broke off.');
  }
}
