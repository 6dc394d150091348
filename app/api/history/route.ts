import { MAX_REQUEST_BYTES } from '@/lib/core/protocol/limits';
import { headBatch } from '@/lib/core/protocol/sync';
import { readChanges } from '@/lib/server/history/read-changes';
import { requireAccount } from '@/lib/server/history/require-account';
import { writeHeads } from '@/lib/server/history/write-heads';
import { malformed, readJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';

export const GET = route(async (request) => {
  const visitor = await requireAccount(request);
  const after = Number(new URL(request.url).searchParams.get('after'));
  if (!Number.isSafeInteger(after)) throw malformed('after: expected a revision');
  const headers = { 'cache-control': 'no-store' };
  return Response.json(await readChanges(visitor, after), { headers });
});

export const POST = route(async (request) => {
  const visitor = await requireAccount(request);
  const heads = await readJson(request, headBatch, MAX_REQUEST_BYTES.vercel);
  return Response.json(await writeHeads(visitor, heads));
});
