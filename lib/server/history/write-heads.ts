import 'server-only';
import { and, eq, inArray, max, sql } from 'drizzle-orm';
import { parseJson } from '@/lib/core/json/parse-json';
import { isReadable } from '@/lib/core/protocol/stored-records';
import {
  type Head,
  type Item,
  itemName,
  itemsOf,
  partsOf,
  toBatches,
} from '@/lib/core/protocol/sync';
import type { Database } from '@/lib/server/database/database';
import { malformed } from '@/lib/server/http/read-body';
import { changeHistory } from './change-history';
import { readParts } from './parts';
import { heads, parts } from './tables';

/** Each of `posted` names the revision that it replaces. Resolves with them as they are stored. */
export function writeHeads(visitor: string, posted: Head[]): Promise<Head[]> {
  if (new Set(posted.map(({ id }) => id)).size < posted.length) {
    throw malformed('A conversation is given twice.');
  }
  return changeHistory(visitor, posted, async (db, current) => {
    await keepListedParts(db, visitor, posted);
    const checked = new Set([...current.values()].flatMap(messagesOf).map(itemName));
    const news = posted.flatMap(messagesOf).filter((item) => !checked.has(itemName(item)));
    await checkMessages(db, visitor, news);

    const first = await nextRevision(db, visitor);
    const written = posted
      // No other device needs to hear of a delete of what was never here.
      .filter(({ id, conversation }) => conversation || current.has(id))
      .map((head, index) => ({ ...head, revision: first + index }));
    if (written.length === 0) return [];
    await db
      .insert(heads)
      .values(written.map((head) => ({ ...head, visitor, head: JSON.stringify(head) })))
      .onConflictDoUpdate({
        target: [heads.visitor, heads.id],
        set: { revision: sql`excluded.revision`, head: sql`excluded.head` },
      });
    return written;
  });
}

const messagesOf = (head: Head) => itemsOf({ ...head, files: [] });

/** By the clock if possible, so that none is given out again after a backup has been restored. */
async function nextRevision(db: Database, visitor: string): Promise<number> {
  const [row] = await db
    .select({ latest: max(heads.revision) })
    .from(heads)
    .where(eq(heads.visitor, visitor));
  return Math.max(Date.now(), (row?.latest ?? 0) + 1);
}

/** Drops these conversations' other parts, and throws if a listed one is missing. */
async function keepListedParts(db: Database, visitor: string, posted: Head[]) {
  const items = posted.flatMap(itemsOf);
  const ids = posted.map(({ id }) => id);
  const theirs = and(eq(parts.visitor, visitor), inArray(parts.conversationId, ids));
  const isUnlisted = sql`not exists (
    select from unnest(${sql.param(items.map(itemName))}::text[]) as listed
    where listed = ${parts.conversationId} || '/' || ${parts.key})`;
  await db.delete(parts).where(and(theirs, isUnlisted));

  const { conversationId, key, index } = parts;
  const stored = await db
    .select({ conversationId, key, index, size: sql<number>`octet_length(${parts.bytes})` })
    .from(parts)
    .where(theirs);
  const sizes = new Map(stored.map((part) => [`${itemName(part)}/${part.index}`, part.size]));
  const isWhole = (item: Item) =>
    partsOf(item).every(({ index, size }) => sizes.get(`${itemName(item)}/${index}`) === size);
  const lacking = items.find((item) => !isWhole(item));
  if (lacking) throw malformed(`${itemName(lacking)} has not been uploaded.`);
}

async function checkMessages(db: Database, visitor: string, items: Item[]) {
  for (const batch of toBatches(items, ({ size }) => size)) {
    const content = await readParts(db, visitor, batch.flatMap(partsOf));
    let end = 0;
    for (const item of batch) {
      end += item.size;
      const message = parseJson(content.toString('utf8', end - item.size, end));
      if (!isReadable(message) || !isListedAs(message, item)) {
        throw malformed(`${itemName(item)} is not that message.`);
      }
    }
  }
}

function isListedAs(message: unknown, { conversationId, key }: Item): boolean {
  const own = message as { id: string; conversationId: string };
  return own.conversationId === conversationId && key.startsWith(`${own.id}.`);
}
