import { requireCaller } from '@/lib/server/access/gate';
import { route } from '@/lib/server/http/route';
import { connectedSources } from '@/lib/server/sources/connect-account';
import { runningSources } from '@/lib/server/sources/running-sources';
import { listTools } from '@/lib/server/tools/registry';
import { describeSource, describeTool, describeTools } from '@/lib/server/turn/describe-tools';

export const GET = route(async (request) => {
  const { user } = await requireCaller(request);
  const tools = await listTools(user);
  const { tool, source } = Object.fromEntries(new URL(request.url).searchParams);
  const described = tool
    ? describeTool(tools, tool)
    : source
      ? describeSource(runningSources(user), source)
      : {
          ...describeTools(runningSources(user)),
          ...(user && { connected: await connectedSources(user) }),
        };
  return Response.json(described, { headers: { 'cache-control': 'no-store' } });
});
