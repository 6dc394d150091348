import { z } from 'zod';
import { dataError } from '@/lib/core/errors/data';
import { dataKey } from '@/lib/core/protocol/held-data';
import { MAX_FILE_BYTES, PART_BYTES } from '@/lib/core/protocol/limits';
import { requireCaller } from '@/lib/server/access/gate';
import { limitRate } from '@/lib/server/access/limit-rate';
import { readBytes } from '@/lib/server/bytes/read-stream';
import { findPart, sharePart, sharesData } from '@/lib/server/data/store/shared-store';
import { bodyOf, malformed } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';

const place = z.object({
  key: dataKey,
  part: z.coerce.number().int().min(0),
  size: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 * MAX_FILE_BYTES),
});

async function readPlace(request: Request, { params }: { params: Promise<{ key: string }> }) {
  const { visitor } = await requireCaller(request);
  await limitRate(visitor, request.headers, 'parts');
  const { data } = place.safeParse({
    ...Object.fromEntries(new URL(request.url).searchParams),
    ...(await params),
  });
  if (!data || data.part * PART_BYTES >= data.size)
    throw malformed('Expected a key, its size and one of its parts.');
  return { visitor, ...data };
}

/** One part of one of the visitor's own tables or documents. */
export const GET = route(async (request, context: Parameters<typeof readPlace>[1]) => {
  const { visitor, key, part } = await readPlace(request, context);
  const bytes = await findPart(visitor, key, part);
  if (!bytes) throw dataError('data-gone', { values: { name: key.slice(0, 8) } });
  return new Response(bytes as BodyInit, {
    headers: { 'content-type': 'application/octet-stream', 'cache-control': 'no-store' },
  });
});

/** One part of a file or a table that is too large for one request. */
export const PUT = route(async (request, context: Parameters<typeof readPlace>[1]) => {
  const { visitor, part, ...object } = await readPlace(request, context);
  if (!sharesData()) throw malformed('Parts need Redis.');
  await sharePart(visitor, object, part, await readBytes(bodyOf(request, PART_BYTES)));
  return new Response(null, { status: 204 });
});
