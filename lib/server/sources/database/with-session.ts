import 'server-only';
import { sourceError } from '@/lib/core/errors/source';
import { systemCode } from '@/lib/server/runtime/system-code';
import { untilAborted } from '@/lib/server/runtime/until-aborted';
import type { Dialect, Session, SessionOptions } from './dialect';

/** The database's own words. A network's error has only a code, as its message would show the address. */
export const saidBy = (error: unknown): string | undefined =>
  'severity' in Object(error)
    ? [Object(error).message, Object(error).hint].filter(Boolean).join(' ')
    : Object(error).sqlMessage;

/** Lends a new connection, if its account is safe. Stop ends what it runs in the database too. */
export async function withSession<T>(
  dialect: Dialect,
  url: string,
  { signal, ...options }: SessionOptions & { signal: AbortSignal },
  work: (session: Session) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const session = await dialect.open(url, options).catch((error) => {
    const detail = saidBy(error) ?? (systemCode(error) ? undefined : error.message);
    throw detail ? sourceError('database-refused', { detail }) : error;
  });
  async function guarded() {
    const powers = await session.findPowers();
    if (powers.length === 0) return work(session);
    const statements = dialect.safeAccount(decodeURIComponent(new URL(url).pathname.slice(1)));
    throw sourceError('database-account-unsafe', {
      values: {
        powers: powers.includes('superuser') ? 'superuser' : powers.join(', '),
        statements,
      },
    });
  }
  try {
    return await untilAborted(guarded(), signal);
  } finally {
    const cancelled = signal.aborted ? session.cancel().catch(() => {}) : undefined;
    void Promise.resolve(cancelled).then(session.close);
  }
}
