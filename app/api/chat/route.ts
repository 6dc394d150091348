import { chatRequest } from '@/lib/core/protocol/chat-request';
import { requireApiAccess } from '@/lib/server/access/gate';
import { identifyVisitor } from '@/lib/server/access/identify-visitor';
import { limitRate } from '@/lib/server/access/limit-rate';
import { currentUser } from '@/lib/server/access/session';
import { readJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';
import { requireAffordable } from '@/lib/server/turn/ask-model';
import { maxRequestBytes } from '@/lib/server/turn/describe-deployment';
import { planTurn } from '@/lib/server/turn/plan-turn';
import { Turn } from '@/lib/server/turn/running/turn';
import { serveTurn } from '@/lib/server/turn/serve-turn';

export const maxDuration = 300;

export const POST = route(async (request) => {
  await requireApiAccess(request);
  const visitor = await identifyVisitor();
  const body = await readJson(request, chatRequest, maxRequestBytes());
  const plan = await planTurn(body, visitor, await currentUser());
  await requireAffordable(plan);
  await limitRate(visitor, request.headers);
  return serveTurn(new Turn(visitor, body.turnId), plan, request.signal);
});
