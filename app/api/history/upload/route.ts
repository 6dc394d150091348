import { MAX_REQUEST_BYTES } from '@/lib/core/protocol/limits';
import { uploadBatch } from '@/lib/core/protocol/sync';
import { readBytes } from '@/lib/server/bytes/read-stream';
import { writeParts } from '@/lib/server/history/parts';
import { requireAccount } from '@/lib/server/history/require-account';
import { bodyOf, checkJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';

export const POST = route(async (request) => {
  const visitor = await requireAccount(request);
  const body = await readBytes(bodyOf(request, MAX_REQUEST_BYTES.vercel));
  const start = body.indexOf('\n') + 1;
  await writeParts(visitor, checkJson(body.subarray(0, start), uploadBatch), body.subarray(start));
  return new Response(null, { status: 204 });
});
