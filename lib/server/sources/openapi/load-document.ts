import 'server-only';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { sourceError } from '@/lib/core/errors/source';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import type { SourceConfig } from '@/lib/server/config/tools/source-schemas';
import { systemCode } from '@/lib/server/runtime/system-code';
import { commonHeaders } from '../connector/personal-headers';
import { readBytes } from '../connector/read-bytes';
import { withLogin } from '../connector/with-login';
import type { OpenApiDocument } from './document';
import { request } from './send';

const MAX_SPEC_BYTES = 20 * MEGABYTE;

const unreadable = (detail?: string) => sourceError('spec-unreadable', { detail });

export function specUrl({ spec }: SourceConfig<'openapi'>): URL | undefined {
  return /^https?:\/\//i.test(spec) ? new URL(spec) : undefined;
}

/** A large document takes seconds to parse, which only another thread can spare. */
export async function loadDocument(
  config: SourceConfig<'openapi'>,
  signal: AbortSignal,
): Promise<OpenApiDocument> {
  const workerData = { bytes: await readSpec(config, signal) };
  const worker = new Worker(new URL('./document-worker.js', import.meta.url), { workerData });
  const [{ json, fault }] = await once(worker, 'message').catch((error) => {
    throw unreadable(systemCode(error) ?? error.message);
  });
  if (fault) throw unreadable(fault);
  return JSON.parse(json);
}

async function readSpec(config: SourceConfig<'openapi'>, signal: AbortSignal) {
  const address = specUrl(config);
  if (!address) {
    const file = createReadStream(
      resolve(/* turbopackIgnore: true */ config.directory, config.spec),
    );
    return readBytes(file, MAX_SPEC_BYTES).catch((error) => {
      throw unreadable(systemCode(error) ?? `Larger than ${MAX_SPEC_BYTES / MEGABYTE} MB`);
    });
  }
  // The API's credentials go only to the API's own host.
  const isApiHost = new URL(config.baseUrl ?? address).origin === address.origin;
  const { url, headers } = withLogin(address, isApiHost ? commonHeaders(config.headers) : {});
  for (const pair of Object.entries(isApiHost ? config.query : {})) url.searchParams.set(...pair);
  const response = await request(url, { headers, signal });
  const bytes = await readBytes(response.body, MAX_SPEC_BYTES);
  if (!response.ok) throw unreadable(`HTTP ${response.status}`);
  return bytes;
}
