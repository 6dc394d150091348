import 'server-only';
import { and, desc, lt } from 'drizzle-orm';
import { bigint, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import type { AdminQuery } from '@/lib/core/protocol/admin';
import { anyText } from '@/lib/server/database/any-text';
import { database } from '@/lib/server/database/database';
import { filterRows } from '@/lib/server/database/filter-rows';

const feedback = pgTable('infly_feedback', {
  id: bigint({ mode: 'number' }).generatedAlwaysAsIdentity().primaryKey(),
  time: timestamp({ withTimezone: true }).notNull().defaultNow(),
  visitor: text().notNull(),
  email: anyText(),
  comment: anyText().notNull(),
  draft: anyText().notNull(),
});

/** The same draft from the same person is kept once, so that sending it again does no harm. */
export async function insertFeedback(entry: typeof feedback.$inferInsert): Promise<void> {
  await database((db) => db.insert(feedback).values(entry).onConflictDoNothing());
}

export function searchFeedback(query: AdminQuery, limit: number) {
  const { id, time, email, visitor, draft } = feedback;
  const matching = and(
    filterRows(query, time, [email, visitor, draft]),
    query.before ? lt(id, query.before) : undefined,
  );
  return database((db) =>
    db.select().from(feedback).where(matching).orderBy(desc(id)).limit(limit),
  );
}
