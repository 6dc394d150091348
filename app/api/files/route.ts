import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { dataError } from '@/lib/core/errors/data';
import { MAX_FILE_BYTES } from '@/lib/core/protocol/limits';
import { requireCaller } from '@/lib/server/access/gate';
import { limitRate } from '@/lib/server/access/limit-rate';
import { readStoredFile } from '@/lib/server/data/held/read-data';
import { findLocal, keepBytes } from '@/lib/server/data/store/local-store';
import { share } from '@/lib/server/data/store/shared-store';
import { bodyOf, malformed } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';

export const maxDuration = 120;

/**
 * Takes a file's bytes, or the `key` of one that was sent in parts. Answers with what was read and
 * the key by which a message can name it, or with the stored file of the preview's `table`.
 */
export const POST = route(async (request) => {
  const { visitor } = await requireCaller(request);
  await limitRate(visitor, request.headers, 'files');
  const query = new URL(request.url).searchParams;
  const name = query.get('name')?.slice(0, 300) || 'file';
  const mediaType = request.headers.get('content-type') ?? 'application/octet-stream';

  const key = query.get('key') ?? (await keepBytes(visitor, bodyOf(request, MAX_FILE_BYTES))).key;
  const reading = await readStoredFile(visitor, key, { name, mediaType }, request.signal);
  if (!reading) throw dataError('data-gone', { values: { name } });
  if (!query.has('table')) {
    if (!query.has('key')) await share(visitor, key);
    return Response.json({ key, preview: reading.preview });
  }

  const table = findLocal(visitor, reading.tables[Number(query.get('table'))]?.key ?? '');
  if (!table) throw malformed('The file has no such table.');
  return new Response(Readable.toWeb(createReadStream(table.path)) as BodyInit);
});
