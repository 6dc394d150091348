import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import type { ChatRequest } from '@/lib/core/protocol/chat-request';
import { chatRequest } from '@/lib/core/protocol/chat-request';
import { WITH_BYTES_TYPE } from '@/lib/core/protocol/limits';
import type { TempFile } from '@/lib/server/bytes/read-stream';
import { spool } from '@/lib/server/bytes/read-stream';
import { removeAll } from '@/lib/server/bytes/temp-folder';
import { Unparsed } from '@/lib/server/bytes/unparsed';
import { bodyOf, checkJson, malformed, requireJson } from '@/lib/server/http/read-body';
import { runJob } from '@/lib/server/jobs/run-job';
import { jsonEnd } from '../jobs/posted-parts';
import type { readRequestJob } from '../jobs/read-request-job';
import { adopt, keepBytes } from '../store/local-store';
import { share } from '../store/shared-store';
import { takeOut } from './read-data';

const READ_SECONDS = 30;

/** A chat request. Large results in it are left on disk, and its files and tables are kept for the visitor. */
export async function readChatRequest(
  request: Request,
  visitor: string,
  maxBytes: number,
): Promise<ChatRequest> {
  const hasBytes = request.headers.get('content-type') === WITH_BYTES_TYPE;
  if (!hasBytes) requireJson(request);
  const body = await spool(bodyOf(request, maxBytes));
  try {
    const { request: read, end } =
      'path' in body
        ? await readLarge(body, hasBytes, visitor, request.signal)
        : readSmall(body, hasBytes);
    let start = end;
    for (const { size } of read.attached ?? []) {
      if (size === 0) continue;
      const bytes =
        'path' in body
          ? createReadStream(body.path, { start, end: start + size - 1 })
          : [body.subarray(start, start + size)];
      await share(visitor, (await keepBytes(visitor, bytes)).key);
      start += size;
    }
    return read;
  } finally {
    if ('path' in body) removeAll(body.path);
  }
}

function readSmall(body: Buffer, hasBytes: boolean) {
  const end = jsonEnd(body, hasBytes);
  return { request: checkJson(body.subarray(0, end), chatRequest), end };
}

function readLarge(
  { path, size }: TempFile,
  hasBytes: boolean,
  visitor: string,
  signal: AbortSignal,
) {
  return runJob<typeof readRequestJob>(
    'request',
    { path, hasBytes },
    {
      visitor,
      bytes: size,
      seconds: READ_SECONDS,
      signal,
      tooMuch: () => malformed('It is too complex to read.'),
      collect(slim, folder) {
        for (const file of slim.files)
          adopt(visitor, file, join(/* turbopackIgnore: true */ folder, file.key));
        for (const { part, file } of slim.outputs)
          part.output = new Unparsed({ ...takeOut(file), isOurs: true });
        return slim;
      },
    },
  );
}
