import { requireApiAccess } from '@/lib/server/access/gate';
import { currentUser } from '@/lib/server/access/session';
import { route } from '@/lib/server/http/route';
import { listTools } from '@/lib/server/sources/list-tools';
import { runningSources } from '@/lib/server/sources/running-sources';
import { describeSource, describeTool, describeTools } from '@/lib/server/turn/describe-tools';

export const GET = route(async (request) => {
  await requireApiAccess(request);
  const user = await currentUser();
  const tools = await listTools(user);
  const { tool, source } = Object.fromEntries(new URL(request.url).searchParams);
  const described = tool
    ? describeTool(tools, tool)
    : source
      ? describeSource(runningSources(user), source)
      : describeTools(runningSources(user));
  return Response.json(described, { headers: { 'cache-control': 'no-store' } });
});
