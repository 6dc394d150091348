import 'server-only';
import { count, desc, max, sql, sum } from 'drizzle-orm';
import type { AdminQuery, UsageRow } from '@/lib/core/protocol/admin';
import { type Database, database } from '@/lib/server/database/database';
import { filterRows } from '@/lib/server/database/filter-rows';
import { usage } from './tables';

export function insertUsage(db: Database, turn: typeof usage.$inferInsert) {
  return db.insert(usage).values(turn).onConflictDoNothing();
}

/** By person and model, the costliest first. */
export function sumUsage(query: AdminQuery): Promise<UsageRow[]> {
  const { visitor, email, model } = usage;
  return database((db) =>
    db
      .select({
        visitor,
        email: max(email),
        model,
        turns: count(),
        pricedTurns: count(usage.costCny),
        inputTokens: sum(usage.inputTokens).mapWith(Number),
        outputTokens: sum(usage.outputTokens).mapWith(Number),
        costCny: sum(usage.costCny).mapWith(Number),
      })
      .from(usage)
      .where(filterRows(query, usage.time, [email, visitor, model]))
      .groupBy(visitor, model)
      .orderBy(sql`${sum(usage.costCny)} desc nulls last`, desc(count()), visitor, model),
  );
}
