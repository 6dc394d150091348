import { requireBudget } from '@/lib/access/budget';
import { requireApiAccess } from '@/lib/access/gate';
import { identifyVisitor } from '@/lib/access/identify-visitor';
import { limitRate } from '@/lib/access/limit-rate';
import { route } from '@/lib/http/route';
import { planTurn } from '@/lib/turn/plan-turn';
import { readChatRequest } from '@/lib/turn/read-chat-request';
import { serveTurn } from '@/lib/turn/serve-turn';

export const maxDuration = 300;

export const POST = route(async (request) => {
  await requireApiAccess(request);
  const visitor = await identifyVisitor();
  const plan = await planTurn(await readChatRequest(request));
  if (!plan.demo) await requireBudget();
  await limitRate(visitor, request.headers);
  return serveTurn(visitor, plan, request.signal);
});
