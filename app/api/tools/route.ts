import { requireApiAccess } from '@/lib/server/access/gate';
import { route } from '@/lib/server/http/route';
import { runningSources } from '@/lib/server/sources/running-sources';
import { describeTools } from '@/lib/server/turn/describe-tools';

export const GET = route(async (request) => {
  await requireApiAccess(request);
  const sources = runningSources();
  await Promise.all(sources.map((source) => source.started));
  return Response.json(describeTools(sources), { headers: { 'cache-control': 'no-store' } });
});
