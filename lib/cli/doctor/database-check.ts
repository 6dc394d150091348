import { redact } from '@/lib/server/config/redact';
import { database } from '@/lib/server/database/database';
import type { Check } from './check';

const subject = 'Database';

const FIXES: [cause: RegExp, fix: string][] = [
  [/encoding/i, 'Use a database that was made with createdb -E UTF8 -T template0.'],
  [/password|role .* does not exist/i, 'Check the user and password in DATABASE_URL.'],
  [/database .* does not exist/i, 'Create that database, or correct its name in DATABASE_URL.'],
  [
    /permission denied|read-only/i,
    'Use a user who may create tables, on a server that takes writes.',
  ],
  [
    /ssl|certificate|encryption/i,
    'Check sslmode in DATABASE_URL. Use the URL as its provider gives it, or ?sslmode=require.',
  ],
  [/./, 'Check the host and port in DATABASE_URL, and that Postgres is running.'],
];

export const fixFor = (cause: string) => FIXES.find(([sign]) => sign.test(cause))?.[1];

export const databaseCheck: Check = {
  subject,
  async *run({ DATABASE_URL }) {
    if (!DATABASE_URL) return;
    try {
      const { rows } = await database((db) => db.execute('show server_version'));
      const detail = `Postgres ${rows[0]?.server_version} answered, and its tables are up to date.`;
      yield { status: 'ok', subject, detail };
    } catch (error) {
      const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
      const detail = redact(cause instanceof Error ? cause.message : String(cause));
      yield { status: 'fail', subject, detail, fix: fixFor(detail) };
    }
  },
};
