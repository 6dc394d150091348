import 'server-only';
import { sql } from 'drizzle-orm';
import type { NodePgDatabase } from 'drizzle-orm/node-postgres';

/** Applies what is missing, all or nothing, while any other instance waits its turn. */
export function migrate(db: NodePgDatabase, migrations: Record<string, string>): Promise<void> {
  return db.transaction(async (tx) => {
    // A database that isn't UTF-8 would look healthy, and then refuse some people's text.
    const encoding = (await tx.execute('show server_encoding')).rows[0]?.server_encoding;
    if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII') {
      throw new Error(`The database's encoding is ${encoding}.`);
    }
    await tx.execute(`select pg_advisory_xact_lock(hashtext('infly_migrations'))`);
    await tx.execute(`create table if not exists infly_migrations (
      name text primary key,
      applied_at timestamptz not null default now()
    )`);
    const { rows } = await tx.execute('select name from infly_migrations');
    for (const [name, statements] of Object.entries(migrations)) {
      if (rows.some((row) => row.name === name)) continue;
      await tx.execute(statements);
      await tx.execute(sql`insert into infly_migrations (name) values (${name})`);
    }
  });
}
