import { MEGABYTE } from '@/lib/core/protocol/limits';
import { BATCH_BYTES, partBatch, totalSize } from '@/lib/core/protocol/sync';
import { database } from '@/lib/server/database/database';
import { readParts } from '@/lib/server/history/parts';
import { requireAccount } from '@/lib/server/history/require-account';
import { malformed, readJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';

export const POST = route(async (request) => {
  const visitor = await requireAccount(request);
  const parts = await readJson(request, partBatch, MEGABYTE);
  if (totalSize(parts) > BATCH_BYTES) throw malformed('The parts are too large for one answer.');
  const content = await database((db) => readParts(db, visitor, parts));
  const headers = { 'content-type': 'application/octet-stream' };
  return new Response(new Uint8Array(content), { headers });
});
