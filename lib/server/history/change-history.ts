import 'server-only';
import { and, eq, inArray, sql } from 'drizzle-orm';
import { syncError } from '@/lib/core/errors/sync';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import type { Head } from '@/lib/core/protocol/sync';
import { getConfig } from '@/lib/server/config/config';
import { type Database, database } from '@/lib/server/database/database';
import { heads, parts } from './tables';

/** What a row costs besides its content, so that the quota bounds their number too. */
const ROW_BYTES = 200;

/**
 * Runs a person's writes one at a time and each as a whole, if the conversations are still at these
 * revisions and the result is within the quota. `work` is given their heads, by id.
 */
export function changeHistory<T>(
  visitor: string,
  bases: Pick<Head, 'id' | 'revision'>[],
  work: (db: Database, current: Map<string, Head>) => Promise<T>,
): Promise<T> {
  return database((db) =>
    db.transaction(async (tx) => {
      await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${visitor}, 0))`);
      const ids = bases.map(({ id }) => id);
      const rows = await tx
        .select()
        .from(heads)
        .where(and(eq(heads.visitor, visitor), inArray(heads.id, ids)));
      const current = new Map(rows.map(({ id, head }) => [id, JSON.parse(head) as Head]));
      if (bases.some(({ id, revision }) => revision !== (current.get(id)?.revision ?? 0))) {
        throw syncError('sync-outdated');
      }

      const before = await usedBytes(tx, visitor);
      const result = await work(tx, current);
      const megabytes = getConfig().HISTORY_QUOTA_MB;
      // Someone who is over a quota that was lowered can still delete.
      if ((await usedBytes(tx, visitor)) > Math.max(before, megabytes * MEGABYTE)) {
        throw syncError('sync-full', { values: { megabytes } });
      }
      return result;
    }),
  );
}

async function usedBytes(db: Database, visitor: string): Promise<number> {
  const { rows } = await db.execute(sql`
    select sum(size + ${ROW_BYTES}) as used from (
      select octet_length(${heads.head}) as size from ${heads} where ${heads.visitor} = ${visitor}
      union all
      select octet_length(${parts.bytes}) from ${parts} where ${parts.visitor} = ${visitor}
    ) as sizes`);
  return Number(rows[0]?.used);
}
