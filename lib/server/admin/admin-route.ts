import { requireCaller } from '@/lib/server/access/gate';
import 'server-only';
import { z } from 'zod';
import { adminError } from '@/lib/core/errors/admin';
import { requestError } from '@/lib/core/errors/request';
import { OUTCOMES } from '@/lib/core/protocol/admin';
import { isAdmin } from '@/lib/server/access/people';
import { route } from '@/lib/server/http/route';

const time = z.iso.datetime({ offset: true }).optional();

const adminQuery = z.object({
  search: z.string().max(200).optional(),
  outcome: z.enum(OUTCOMES).optional(),
  from: time,
  until: time,
  before: z.coerce.number().int().positive().optional(),
  download: z.stringbool().optional(),
});

export type RouteQuery = z.infer<typeof adminQuery>;

/** A route that answers admins alone. */
export function adminRoute(handle: (query: RouteQuery) => Promise<Response>) {
  return route(async (request) => {
    if (!isAdmin((await requireCaller(request)).user)) throw adminError('not-admin');
    const query = adminQuery.safeParse(Object.fromEntries(new URL(request.url).searchParams));
    if (!query.success)
      throw requestError('malformed-request', { detail: z.prettifyError(query.error) });
    const response = await handle(query.data);
    response.headers.set('cache-control', 'no-store');
    return response;
  });
}
