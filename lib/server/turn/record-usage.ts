import 'server-only';
import { randomUUID } from 'node:crypto';
import type { Usage } from '@/lib/core/protocol/turn-event';
import { hasDatabase } from '@/lib/server/database/database';
import { writeEventually } from '@/lib/server/database/write-eventually';
import { log } from '@/lib/server/runtime/log';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';

/** For the admins' page. */
export async function recordUsage(
  turn: Turn,
  { setup, model, own }: TurnPlan,
  { usage, hadOutput }: { usage?: Usage; hadOutput: boolean },
) {
  if (!hasDatabase() || own) return;
  const { insertUsage } = await import('@/lib/server/audit/stored-usage');
  const row = {
    key: randomUUID(),
    time: new Date(),
    visitor: turn.visitor,
    email: setup.caller.user?.email,
    model: model.id,
    inputTokens: Math.round(usage?.inputTokens ?? 0),
    outputTokens: Math.round(usage?.outputTokens ?? 0),
    // A turn that got no answer cost nothing, which is not the same as an unknown cost.
    costCny: usage || hadOutput ? usage?.costCny : model.price && 0,
  };
  if (!(await writeEventually((db) => insertUsage(db, row)))) log('usage', row);
}
