import 'server-only';
import { sql } from 'drizzle-orm';
import { syncError } from '@/lib/core/errors/sync';
import { type ItemPart, itemName, itemsOf, totalSize } from '@/lib/core/protocol/sync';
import type { Database } from '@/lib/server/database/database';
import { malformed } from '@/lib/server/http/read-body';
import { changeHistory } from './change-history';
import { parts } from './tables';

/** Stores uploaded parts. Any that the next write of their conversation doesn't list are dropped then. */
export async function writeParts(
  visitor: string,
  list: (ItemPart & { revision: number })[],
  content: Buffer,
) {
  if (totalSize(list) !== content.length) throw malformed('The parts are not of the sizes given.');
  const names = new Set(list.map((part) => `${itemName(part)}/${part.index}`));
  if (names.size < list.length) throw malformed('A part is given twice.');

  let end = 0;
  const rows = list.map(({ conversationId, key, index, size }) => {
    end += size;
    return { visitor, conversationId, key, index, bytes: content.subarray(end - size, end) };
  });
  const bases = list.map(({ conversationId, revision }) => ({ id: conversationId, revision }));
  await changeHistory(visitor, bases, async (db, current) => {
    const listed = new Set([...current.values()].flatMap(itemsOf).map(itemName));
    if (list.some((part) => listed.has(itemName(part)))) throw malformed('A part is in use.');
    await db
      .insert(parts)
      .values(rows)
      .onConflictDoUpdate({
        target: [parts.visitor, parts.conversationId, parts.key, parts.index],
        set: { bytes: sql`excluded.bytes` },
      });
  });
}

/** Their bytes, one after another. */
export async function readParts(db: Database, visitor: string, list: ItemPart[]): Promise<Buffer> {
  const { rows } = await db.execute<{ bytes: Buffer }>(sql`
    select ${parts.bytes}
    from rows from (
      json_to_recordset(${JSON.stringify(list)})
      as ("conversationId" text, key text, index int, size int)
    ) with ordinality as wanted
    join ${parts} on ${parts.visitor} = ${visitor}
      and ${parts.conversationId} = wanted."conversationId"
      and ${parts.key} = wanted.key
      and ${parts.index} = wanted.index
      and octet_length(${parts.bytes}) = wanted.size
    order by ordinality`);
  if (rows.length < list.length) throw syncError('sync-outdated');
  return Buffer.concat(rows.map(({ bytes }) => bytes));
}
