import 'server-only';
import { and, eq, gt, lte, sql } from 'drizzle-orm';
import { BATCH_BYTES, CHECKSUM_MODULUS, type Changes, type Head } from '@/lib/core/protocol/sync';
import { database } from '@/lib/server/database/database';
import { heads } from './tables';

/** A page of the heads that were written after a revision. */
export function readChanges(visitor: string, after: number): Promise<Changes> {
  return database((db) =>
    db.transaction(
      async (tx) => {
        const sizes = sql`sum(octet_length(${heads.head})) over (order by ${heads.revision})`;
        const later = tx
          .select({ head: heads.head, end: sizes.as('end') })
          .from(heads)
          .where(and(eq(heads.visitor, visitor), gt(heads.revision, after)))
          .as('later');
        const rows = await tx
          .select()
          .from(later)
          .where(lte(later.end, BATCH_BYTES))
          .orderBy(later.end);
        const page = rows.map(({ head }) => JSON.parse(head) as Head);

        const [all] = await tx
          .select({
            latest: sql`max(${heads.revision})`.mapWith(Number),
            checksum: sql`sum(${heads.revision} % ${CHECKSUM_MODULUS})`.mapWith(Number),
          })
          .from(heads)
          .where(eq(heads.visitor, visitor));
        const hasMore = (all?.latest ?? 0) > (page.at(-1)?.revision ?? after);
        return { heads: page, checksum: hasMore ? undefined : (all?.checksum ?? 0) };
      },
      // The checksum must be of the same moment as the page.
      { isolationLevel: 'repeatable read' },
    ),
  );
}
