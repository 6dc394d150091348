import { postedAnswer } from '@/lib/core/protocol/chat-request';
import { requireCaller } from '@/lib/server/access/gate';
import { readJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';
import { answerQuestion } from '@/lib/server/runner/ask-person';
import { followTurn } from '@/lib/server/turn/resume/follow-turn';
import { stopTurn } from '@/lib/server/turn/resume/stop-turn';

export const maxDuration = 300;

const MAX_ANSWER_BYTES = 256 * 1024;

interface Context {
  params: Promise<{ id: string }>;
}

export const GET = route(async (request, { params }: Context) => {
  const { visitor } = await requireCaller(request);
  const skip = Number(new URL(request.url).searchParams.get('after')) || 0;
  return followTurn(visitor, (await params).id, skip, request.signal);
});

export const POST = route(async (request, { params }: Context) => {
  const { visitor } = await requireCaller(request);
  const answer = await readJson(request, postedAnswer, MAX_ANSWER_BYTES);
  await answerQuestion(visitor, (await params).id, answer);
  return Response.json({ action: answer.action });
});

export const DELETE = route(async (request, { params }: Context) => {
  const { visitor } = await requireCaller(request);
  await stopTurn(visitor, (await params).id);
  return new Response(null, { status: 204 });
});
