import { limited } from '@/lib/server/bytes/read-stream';
import { runJob } from '@/lib/server/jobs/run-job';
import { tooLarge } from '../connector/failures';
import type { parseDocumentJob } from './parse-document';
import 'server-only';
import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { sourceError } from '@/lib/core/errors/source';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { readBytes } from '@/lib/server/bytes/read-stream';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { systemCode } from '@/lib/server/runtime/system-code';
import { commonHeaders } from '../connector/personal-headers';
import { withLogin } from '../connector/with-login';
import type { OpenApiDocument } from './document';
import { request } from './send';

const MAX_SPEC_BYTES = 20 * MEGABYTE;

const unreadable = (detail?: string) => sourceError('spec-unreadable', { detail });

export function specUrl({ spec }: SourceConfig<'openapi'>): URL | undefined {
  return /^https?:\/\//i.test(spec) ? new URL(spec) : undefined;
}

/** A large document takes seconds to parse, so a job does that. */
export async function loadDocument(
  config: SourceConfig<'openapi'>,
  signal: AbortSignal,
): Promise<OpenApiDocument> {
  const bytes = await readSpec(config, signal);
  const options = {
    visitor: `source ${config.name}`,
    seconds: 60,
    tooMuch: () => unreadable('It is too complex'),
  };
  return JSON.parse(await runJob<typeof parseDocumentJob>('openapi', bytes, options));
}

async function readSpec(config: SourceConfig<'openapi'>, signal: AbortSignal) {
  const address = specUrl(config);
  if (!address) {
    const file = createReadStream(
      resolve(/* turbopackIgnore: true */ config.directory, config.spec),
    );
    return readBytes(limited(file, MAX_SPEC_BYTES, tooLarge)).catch((error) => {
      throw unreadable(systemCode(error) ?? `Larger than ${MAX_SPEC_BYTES / MEGABYTE} MB`);
    });
  }
  // The API's credentials go only to the API's own host.
  const isApiHost = new URL(config.baseUrl ?? address).origin === address.origin;
  const { url, headers } = withLogin(address, isApiHost ? commonHeaders(config.headers) : {});
  for (const pair of Object.entries(isApiHost ? config.query : {})) url.searchParams.set(...pair);
  const response = await request(url, { headers, signal });
  const bytes = await readBytes(limited(response.body, MAX_SPEC_BYTES, tooLarge));
  if (!response.ok) throw unreadable(`HTTP ${response.status}`);
  return bytes;
}
