import { chatSettings } from '@/lib/core/protocol/chat-request';
import { requireApiAccess } from '@/lib/server/access/gate';
import { currentUser } from '@/lib/server/access/session';
import { readJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';
import { listTools } from '@/lib/server/sources/list-tools';
import { describeOffer } from '@/lib/server/turn/describe-tools';

const MAX_SETTINGS_BYTES = 2 * 1024 * 1024;

export const POST = route(async (request) => {
  await requireApiAccess(request);
  const settings = await readJson(request, chatSettings, MAX_SETTINGS_BYTES);
  return Response.json(describeOffer(await listTools(await currentUser()), settings));
});
