import 'server-only';
import getStream, { MaxBufferError } from 'get-stream';
import { z } from 'zod';
import { requestError } from '@/lib/core/errors/request';
import { MAX_JSON_DEPTH, nestsDeeper } from '@/lib/core/json/nests-deeper';

const malformed = (detail: string) => requestError('malformed-request', { detail });

export async function readJson<T>(request: Request, schema: z.core.$ZodType<T>, maxBytes: number) {
  if (!/^application\/json\b/i.test(request.headers.get('content-type') ?? '')) {
    throw requestError('not-json');
  }
  const body = await readBody(request, maxBytes);
  if (nestsDeeper(body)) throw malformed(`It nests deeper than ${MAX_JSON_DEPTH} levels.`);

  const parsed = z.safeParse(schema, body);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`);
  throw malformed(faults.join('; '));
}

async function readBody(request: Request, maxBytes: number): Promise<unknown> {
  const tooLarge = () =>
    requestError('request-too-large', { values: { kilobytes: maxBytes / 1024 } });
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge();
  try {
    return JSON.parse(request.body ? await getStream(request.body, { maxBuffer: maxBytes }) : '');
  } catch (error) {
    throw error instanceof MaxBufferError ? tooLarge() : malformed('The body is not valid JSON.');
  }
}
