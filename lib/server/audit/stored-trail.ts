import 'server-only';
import { and, desc, eq, sql } from 'drizzle-orm';
import type { AdminQuery } from '@/lib/core/protocol/admin';
import { type Database, database } from '@/lib/server/database/database';
import { filterRows } from '@/lib/server/database/filter-rows';
import { audit } from './tables';

export type StoredEntry = typeof audit.$inferSelect;

/** An entry that is there already gets the new outcome. */
export function writeEntry(db: Database, entry: typeof audit.$inferInsert) {
  const { outcome, result } = entry;
  return db
    .insert(audit)
    .values(entry)
    .onConflictDoUpdate({ target: audit.key, set: { outcome, result } });
}

export function searchTrail(query: AdminQuery, limit: number): Promise<StoredEntry[]> {
  const { email, visitor, tool, model, proposed, approved, result, conversation, turn } = audit;
  const searched = [email, visitor, tool, model, proposed, approved, result, conversation, turn];
  const matching = and(
    filterRows(query, audit.time, searched),
    query.outcome && eq(audit.outcome, query.outcome),
    query.before ? isBefore(query.before) : undefined,
  );
  return database((db) =>
    db.select().from(audit).where(matching).orderBy(desc(audit.time), desc(audit.id)).limit(limit),
  );
}

/** By time, because an entry that waited for the database has a later id than its place. */
function isBefore(id: number) {
  return sql`(${audit.time}, ${audit.id}) < (select time, id from ${audit} where id = ${id})`;
}
