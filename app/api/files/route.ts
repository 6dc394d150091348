import { requestError } from '@/lib/core/errors/request';
import { MAX_FILE_BYTES } from '@/lib/core/protocol/limits';
import { requireApiAccess } from '@/lib/server/access/gate';
import { identifyVisitor } from '@/lib/server/access/identify-visitor';
import { limitRate } from '@/lib/server/access/limit-rate';
import { previewFile } from '@/lib/server/data/files/preview-file';
import { holdFile } from '@/lib/server/data/held/hold-file';
import { readBytes } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';

export const maxDuration = 120;

/**
 * Takes a file's bytes, and answers with what was read and the key by which a message can name it.
 * With `table`, an index in the preview's tables, it answers with that table whole.
 */
export const POST = route(async (request) => {
  await requireApiAccess(request);
  const visitor = await identifyVisitor();
  await limitRate(visitor, request.headers, 'files');
  const query = new URL(request.url).searchParams;
  const name = query.get('name')?.slice(0, 300) || 'file';
  const mediaType = request.headers.get('content-type') ?? 'application/octet-stream';
  const bytes = await readBytes(request, MAX_FILE_BYTES);
  const { key, reading } = await holdFile(visitor, { name, mediaType, bytes }, request.signal);
  if (!query.has('table')) return Response.json({ key, preview: previewFile(reading) });

  const table = reading.tables[Number(query.get('table'))];
  if (!table) throw requestError('malformed-request', { detail: 'The file has no such table.' });
  return Response.json({ columns: table.columns, rowCount: table.rowCount });
});
