import 'server-only';
import { and, desc, eq, lt } from 'drizzle-orm';
import type { AdminQuery, Outcome } from '@/lib/core/protocol/admin';
import { database } from '@/lib/server/database/database';
import { filterRows } from '@/lib/server/database/filter-rows';
import { audit } from './tables';

export type StoredEntry = typeof audit.$inferSelect;

/** Resolves with the function that gives the entry its outcome. */
export async function insertEntry(entry: typeof audit.$inferInsert) {
  const [row] = await database((db) => db.insert(audit).values(entry).returning({ id: audit.id }));
  return (outcome: Outcome, result?: string) =>
    database((db) =>
      db
        .update(audit)
        .set({ outcome, result })
        .where(eq(audit.id, Number(row?.id))),
    );
}

export function searchTrail(query: AdminQuery, limit: number): Promise<StoredEntry[]> {
  const { email, visitor, tool, model, proposed, approved, result, conversation, turn } = audit;
  const searched = [email, visitor, tool, model, proposed, approved, result, conversation, turn];
  const matching = and(
    filterRows(query, audit.time, searched),
    query.outcome && eq(audit.outcome, query.outcome),
    query.before ? lt(audit.id, query.before) : undefined,
  );
  return database((db) =>
    db.select().from(audit).where(matching).orderBy(desc(audit.id)).limit(limit),
  );
}
