import { redisHealth } from '@/lib/access/shared-state';
import { route } from '@/lib/http/route';
import { isDraining } from '@/lib/turn/running-turns';

export const dynamic = 'force-dynamic';

/** Chat goes on without Redis, so its loss is reported but doesn't take the instance out of service. */
export const GET = route(async () => {
  const draining = isDraining();
  return Response.json(
    { status: draining ? 'draining' : 'ok', redis: await redisHealth() },
    { status: draining ? 503 : 200, headers: { 'cache-control': 'no-store' } },
  );
});
