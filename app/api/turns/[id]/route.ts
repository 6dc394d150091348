import { requireApiAccess } from '@/lib/server/access/gate';
import { identifyVisitor } from '@/lib/server/access/identify-visitor';
import { route } from '@/lib/server/http/route';
import { followTurn } from '@/lib/server/turn/resume/follow-turn';
import { stopTurn } from '@/lib/server/turn/resume/stop-turn';

export const maxDuration = 300;

interface Context {
  params: Promise<{ id: string }>;
}

export const GET = route(async (request, { params }: Context) => {
  await requireApiAccess(request);
  const skip = Number(new URL(request.url).searchParams.get('after')) || 0;
  return followTurn(await identifyVisitor(), (await params).id, skip, request.signal);
});

export const DELETE = route(async (request, { params }: Context) => {
  await requireApiAccess(request);
  await stopTurn(await identifyVisitor(), (await params).id);
  return new Response(null, { status: 204 });
});
