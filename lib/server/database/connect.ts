import { asLibpqReads } from './postgres-url';
import 'server-only';
import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { AppError } from '@/lib/core/errors/app-error';
import { databaseError } from '@/lib/core/errors/database';
import { logError } from '@/lib/server/runtime/log';
import { migrate } from './migrate';
import { MIGRATIONS } from './migrations/registry';

async function openPool(connectionString: string) {
  const pool = new pg.Pool({
    connectionString,
    connectionTimeoutMillis: 4000,
    // The driver enforces the time limit: a pooler refuses `statement_timeout`, and a lost server
    // can't apply it.
    query_timeout: 8000,
    allowExitOnIdle: true,
  });
  // With no error listener, a lost connection would end the process. The next query reports it.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));

  // Closes idle connections before Vercel freezes the instance, which would wake to dead ones.
  if (process.env.VERCEL) (await import('@vercel/functions')).attachDatabasePool(pool);
  return pool;
}

/** Connects when it is first used, and again after every failure. */
export function connect(address: string) {
  const pools = new Map<string, Promise<pg.Pool>>();

  async function lend<T>(work: (db: NodePgDatabase) => PromiseLike<T>): Promise<T> {
    // Until the server has answered once, it isn't known whether it takes TLS.
    const url = await asLibpqReads(address);
    const pool = pools.get(url) ?? openPool(url);
    pools.set(url, pool);
    const client = await (await pool).connect();
    try {
      const result = await work(drizzle(client));
      client.release();
      return result;
    } catch (error) {
      // It may still be busy with a query that timed out, so it is not lent again.
      client.release(true);
      throw error;
    }
  }

  let migrated: Promise<void> | undefined;
  return async <T>(work: (db: NodePgDatabase) => PromiseLike<T>): Promise<T> => {
    try {
      migrated ??= lend((db) => migrate(db, MIGRATIONS));
      await migrated;
      return await lend(work);
    } catch (error) {
      if (error instanceof AppError) throw error;
      // After an outage the database may be a new, empty one, so it is migrated again.
      migrated = undefined;
      const cause = driverError(error);
      logError('database-error', cause);
      throw databaseError('database-down', { cause });
    }
  };
}

/** Drizzle's own message quotes the query's values, which are people's data. */
function driverError(error: unknown): unknown {
  if (error instanceof AggregateError) return error.errors[0];
  return error instanceof Error && 'params' in error ? driverError(error.cause) : error;
}
