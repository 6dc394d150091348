import { MAX_REQUEST_BYTES } from '@/lib/core/protocol/limits';
import { uploadBatch } from '@/lib/core/protocol/sync';
import { writeParts } from '@/lib/server/history/parts';
import { requireOwner } from '@/lib/server/history/require-owner';
import { checkJson, readBytes } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';

export const POST = route(async (request) => {
  const owner = await requireOwner(request);
  const body = await readBytes(request, MAX_REQUEST_BYTES.vercel);
  const start = body.indexOf('\n') + 1;
  await writeParts(owner, checkJson(body.subarray(0, start), uploadBatch), body.subarray(start));
  return new Response(null, { status: 204 });
});
