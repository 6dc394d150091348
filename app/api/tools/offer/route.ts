import { chatSettings } from '@/lib/core/protocol/chat-request';
import { requireCaller } from '@/lib/server/access/gate';
import { readJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';
import { listTools } from '@/lib/server/tools/registry';
import { describeOffer } from '@/lib/server/turn/describe-tools';

const MAX_SETTINGS_BYTES = 2 * 1024 * 1024;

export const POST = route(async (request) => {
  const { user } = await requireCaller(request);
  const settings = await readJson(request, chatSettings, MAX_SETTINGS_BYTES);
  return Response.json(describeOffer(await listTools(user), settings));
});
