import { requireApiAccess } from '@/lib/access/gate';
import { identifyVisitor } from '@/lib/access/identify-visitor';
import { route } from '@/lib/http/route';
import { planTurn } from '@/lib/turn/plan-turn';
import { readChatRequest } from '@/lib/turn/read-chat-request';
import { runTurn } from '@/lib/turn/run-turn';
import { Turn } from '@/lib/turn/turn';
import { turnResponse } from '@/lib/turn/turn-response';

export const maxDuration = 300;

export const POST = route(async (request) => {
  await requireApiAccess(request);
  const plan = await planTurn(await readChatRequest(request));
  const turn = new Turn(await identifyVisitor());
  const response = turnResponse(turn, request.signal);
  void runTurn(turn, plan);
  return response;
});
