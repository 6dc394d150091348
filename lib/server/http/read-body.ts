import 'server-only';
import { getStreamAsArrayBuffer, MaxBufferError } from 'get-stream';
import { z } from 'zod';
import { requestError } from '@/lib/core/errors/request';
import { MAX_JSON_DEPTH, nestsDeeper } from '@/lib/core/json/nests-deeper';
import { parseJson } from '@/lib/core/json/parse-json';

export const malformed = (detail: string) => requestError('malformed-request', { detail });

export async function readJson<T>(request: Request, schema: z.core.$ZodType<T>, maxBytes: number) {
  if (!/^application\/json\b/i.test(request.headers.get('content-type') ?? '')) {
    throw requestError('not-json');
  }
  return checkJson(await readBytes(request, maxBytes), schema);
}

export function checkJson<T>(json: Buffer, schema: z.core.$ZodType<T>): T {
  const body = parseJson(json.toString());
  if (body === undefined) throw malformed('The body is not valid JSON.');
  if (nestsDeeper(body)) throw malformed(`It nests deeper than ${MAX_JSON_DEPTH} levels.`);

  const parsed = z.safeParse(schema, body);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`);
  throw malformed(faults.join('; '));
}

export async function readBytes(request: Request, maxBuffer: number): Promise<Buffer> {
  const tooLarge = () =>
    requestError('request-too-large', { values: { kilobytes: maxBuffer / 1024 } });
  if (Number(request.headers.get('content-length')) > maxBuffer) throw tooLarge();
  try {
    return Buffer.from(
      request.body ? await getStreamAsArrayBuffer(request.body, { maxBuffer }) : new ArrayBuffer(),
    );
  } catch (error) {
    throw error instanceof MaxBufferError ? tooLarge() : malformed('The body broke off.');
  }
}
