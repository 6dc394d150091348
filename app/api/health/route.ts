import { databaseHealth, hasDatabase } from '@/lib/server/database/database';
import { route } from '@/lib/server/http/route';
import { redisHealth } from '@/lib/server/state/shared-state';
import { isDraining } from '@/lib/server/turn/running/running-turns';

export const dynamic = 'force-dynamic';

/** Chat goes on without Redis or the database, so a loss is reported but doesn't take the instance out of service. */
export const GET = route(async () => {
  const draining = isDraining();
  const [redis, database] = await Promise.all([redisHealth(), databaseHealth()]);
  return Response.json(
    { status: draining ? 'draining' : 'ok', redis, ...(hasDatabase() && { database }) },
    { status: draining ? 503 : 200, headers: { 'cache-control': 'no-store' } },
  );
});
