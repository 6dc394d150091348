import { requireCaller } from '@/lib/server/access/gate';
import { limitRate } from '@/lib/server/access/limit-rate';
import { readChatRequest } from '@/lib/server/data/held/read-chat-request';
import { route } from '@/lib/server/http/route';
import { requireAffordable } from '@/lib/server/turn/ask-model';
import { maxRequestBytes } from '@/lib/server/turn/describe-deployment';
import { planTurn } from '@/lib/server/turn/plan-turn';
import { Turn } from '@/lib/server/turn/running/turn';
import { serveTurn } from '@/lib/server/turn/serve-turn';

export const maxDuration = 300;

export const POST = route(async (request) => {
  const caller = await requireCaller(request);
  const { visitor } = caller;
  const uncount = await limitRate(visitor, request.headers);
  const body = await readChatRequest(request, visitor, maxRequestBytes());
  const plan = await planTurn(body, caller).catch(async (error) => {
    // The page will send this message again with the missing data, so this try is taken out of the
    // rate count.
    if (error.code === 'data-needed')
      await limitRate(visitor, request.headers, 'resends').then(uncount);
    throw error;
  });
  await requireAffordable(plan);
  return serveTurn(new Turn(visitor, body.turnId), plan, request.signal);
});
