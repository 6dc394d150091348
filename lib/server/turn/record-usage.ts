import 'server-only';
import type { Usage } from '@/lib/core/protocol/turn-event';
import { hasDatabase } from '@/lib/server/database/database';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';

/** For the admins' page. If the database is down, the turn's line in the log still has the figures. */
export async function recordUsage(turn: Turn, { user, model }: TurnPlan, usage?: Usage) {
  if (!hasDatabase()) return;
  const { insertUsage } = await import('@/lib/server/audit/stored-usage');
  const who = { visitor: turn.owner, email: user?.email, model: model.id };
  await insertUsage({ ...who, inputTokens: 0, outputTokens: 0, ...usage }).catch(() => {});
}
