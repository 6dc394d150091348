import 'server-only';
import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { upgrade } from '@scalar/openapi-upgrader';
import { getStreamAsBuffer } from 'get-stream';
import { parse as parseYaml, YAMLParseError } from 'yaml';
import { sourceError } from '@/lib/core/errors/source';
import type { SourceConfig } from '@/lib/server/config/tools/source-schemas';
import { MEGABYTE, systemCode } from '../connector/failures';
import { readBytes } from '../connector/read-bytes';
import { withLogin } from '../connector/with-login';
import type { OpenApiDocument } from './document';
import { request } from './send';

const MAX_SPEC_BYTES = 20 * MEGABYTE;

const unreadable = (detail?: string) => sourceError('spec-unreadable', { detail });

export function specUrl({ spec }: SourceConfig<'openapi'>): URL | undefined {
  return /^https?:\/\//i.test(spec) ? new URL(spec) : undefined;
}

export async function readSpec(config: SourceConfig<'openapi'>, signal: AbortSignal) {
  const address = specUrl(config);
  if (!address) {
    const file = createReadStream(
      resolve(/* turbopackIgnore: true */ config.directory, config.spec),
    );
    return getStreamAsBuffer(file, { maxBuffer: MAX_SPEC_BYTES }).catch((error) => {
      throw unreadable(systemCode(error) ?? `Larger than ${MAX_SPEC_BYTES / MEGABYTE} MB`);
    });
  }
  // The API's credentials go only to the API's own host.
  const isApiHost = new URL(config.baseUrl ?? address).origin === address.origin;
  const { url, headers } = withLogin(address, isApiHost ? config.headers : {});
  for (const pair of Object.entries(isApiHost ? config.query : {})) url.searchParams.set(...pair);
  const response = await request(url, { headers, signal });
  const bytes = await readBytes(response, MAX_SPEC_BYTES);
  if (!response.ok) throw unreadable(`HTTP ${response.status}`);
  return bytes;
}

/** Any supported version, as 3.1. */
export function parseDocument(bytes: Uint8Array): OpenApiDocument {
  const document = Object(parseText(bytes));
  const version = String(document.openapi ?? document.swagger);
  if (!/^(2(\.0)?|3(\.[01](\..+)?)?)$/.test(version)) {
    throw unreadable('It has no "openapi" or "swagger" field with a supported version');
  }
  // YAML reads an unquoted 2.0 or 3.0 as a number.
  const field = version.startsWith('2') ? 'swagger' : 'openapi';
  document[field] = version.length === 1 ? `${version}.0` : version;
  try {
    return upgrade(document, '3.1') as OpenApiDocument;
  } catch {
    throw unreadable(`It does not follow OpenAPI ${version}`);
  }
}

function parseText(bytes: Uint8Array): unknown {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw unreadable('It is not UTF-8');
  }
  try {
    // YAML would read JSON too, but a hundred times slower.
    return JSON.parse(text);
  } catch {
    return parseYamlText(text);
  }
}

function parseYamlText(text: string): unknown {
  try {
    const options = { merge: true, uniqueKeys: false, logLevel: 'error' } as const;
    // The copy parts what anchors share, which the upgrade would otherwise convert twice.
    return JSON.parse(JSON.stringify(parseYaml(text.replace(/\r\n?/g, '\n'), options)));
  } catch (error) {
    const line = error instanceof YAMLParseError && error.linePos?.[0].line;
    throw unreadable(
      `It is not valid JSON or YAML${line ? `: ${error.code} at line ${line}` : ''}`,
    );
  }
}
