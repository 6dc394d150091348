import { postedAnswer } from '@/lib/core/protocol/chat-request';
import { requireApiAccess } from '@/lib/server/access/gate';
import { identifyVisitor } from '@/lib/server/access/identify-visitor';
import { readJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';
import { answerQuestion } from '@/lib/server/turn/calls/ask-person';
import { followTurn } from '@/lib/server/turn/resume/follow-turn';
import { stopTurn } from '@/lib/server/turn/resume/stop-turn';

export const maxDuration = 300;

const MAX_ANSWER_BYTES = 256 * 1024;

interface Context {
  params: Promise<{ id: string }>;
}

export const GET = route(async (request, { params }: Context) => {
  await requireApiAccess(request);
  const skip = Number(new URL(request.url).searchParams.get('after')) || 0;
  return followTurn(await identifyVisitor(), (await params).id, skip, request.signal);
});

export const POST = route(async (request, { params }: Context) => {
  await requireApiAccess(request);
  const answer = await readJson(request, postedAnswer, MAX_ANSWER_BYTES);
  await answerQuestion(await identifyVisitor(), (await params).id, answer);
  return Response.json({ action: answer.action });
});

export const DELETE = route(async (request, { params }: Context) => {
  await requireApiAccess(request);
  await stopTurn(await identifyVisitor(), (await params).id);
  return new Response(null, { status: 204 });
});
