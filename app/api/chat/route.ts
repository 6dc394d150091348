import { chatRequest } from '@/lib/core/protocol/chat-request';
import { MAX_REQUEST_BYTES } from '@/lib/core/protocol/limits';
import { requireApiAccess } from '@/lib/server/access/gate';
import { identifyVisitor } from '@/lib/server/access/identify-visitor';
import { limitRate } from '@/lib/server/access/limit-rate';
import { readJson } from '@/lib/server/http/read-json';
import { route } from '@/lib/server/http/route';
import { requireAffordable } from '@/lib/server/turn/ask-model';
import { planTurn } from '@/lib/server/turn/plan-turn';
import { serveTurn } from '@/lib/server/turn/serve-turn';

export const maxDuration = 300;

export const POST = route(async (request) => {
  await requireApiAccess(request);
  const visitor = await identifyVisitor();
  const plan = await planTurn(await readJson(request, chatRequest, MAX_REQUEST_BYTES));
  await requireAffordable(plan);
  await limitRate(visitor, request.headers);
  return serveTurn(visitor, plan, request.signal);
});
