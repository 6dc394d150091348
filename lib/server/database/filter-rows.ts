import 'server-only';
import { and, type Column, gte, lt, type SQL, sql } from 'drizzle-orm';
import type { AdminQuery } from '@/lib/core/protocol/admin';
import { withoutNul } from './any-text';

/** Rows of the query's period that hold each of its words in one of the `searched` columns. */
export function filterRows(
  { search = '', from, until }: AdminQuery,
  time: Column,
  searched: Column[],
): SQL | undefined {
  const text = sql`lower(concat_ws(' ', ${sql.join(searched, sql`, `)}))`;
  const words = withoutNul(search).match(/\S+/g) ?? [];
  return and(
    from ? gte(time, new Date(from)) : undefined,
    until ? lt(time, new Date(until)) : undefined,
    ...words.map((word) => sql`strpos(${text}, lower(${word})) > 0`),
  );
}
