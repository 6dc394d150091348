import { requireApiAccess } from '@/lib/access/gate';
import { route } from '@/lib/http/route';
import { describeTools } from '@/lib/tools/sources/describe-tools';
import { runningSources } from '@/lib/tools/sources/running-sources';

export const GET = route(async (request) => {
  await requireApiAccess(request);
  const sources = runningSources();
  await Promise.all(sources.map((source) => source.started));
  return Response.json(describeTools(sources), { headers: { 'cache-control': 'no-store' } });
});
