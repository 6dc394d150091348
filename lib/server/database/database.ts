import 'server-only';
import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import { databaseError } from '@/lib/core/errors/database';
import { getConfig } from '@/lib/server/config/config';
import { processWide } from '@/lib/server/runtime/process-wide';

export type Database = NodePgDatabase;

export const hasDatabase = () => Boolean(getConfig().DATABASE_URL);

/**
 * Lends `work` one connection to the migrated database. Its own `AppError`s pass through, and any
 * other failure becomes `database-down`.
 */
export async function database<T>(work: (db: Database) => PromiseLike<T>): Promise<T> {
  const url = getConfig().DATABASE_URL;
  if (!url) throw databaseError('database-off');
  const lend = await processWide('database', async () => (await import('./connect')).connect(url));
  return lend(work);
}

export async function databaseHealth(): Promise<'off' | 'up' | 'down'> {
  if (!hasDatabase()) return 'off';
  return database((db) => db.execute('select 1')).then(
    () => 'up',
    () => 'down',
  );
}
