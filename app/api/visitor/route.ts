import { requireApiAccess } from '@/lib/server/access/gate';
import { identifyVisitor } from '@/lib/server/access/identify-visitor';
import { route } from '@/lib/server/http/route';

/** Gives a browser its visitor cookie, if it has none. */
export const POST = route(async (request) => {
  await requireApiAccess(request);
  await identifyVisitor();
  return new Response(null, { status: 204 });
});
