import { requireCaller } from '@/lib/server/access/gate';
import { route } from '@/lib/server/http/route';

/** Gives a browser its visitor cookie, if it has none. */
export const POST = route(async (request) => {
  await requireCaller(request);
  return new Response(null, { status: 204 });
});
