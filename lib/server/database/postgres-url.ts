import pg from 'pg';

/** Whether each server that was given no `sslmode` offers TLS. */
const offersTls = new Map<string, boolean>();

function withMode(address: string, mode?: string): string {
  const url = new URL(address);
  if (mode) url.searchParams.set('sslmode', mode);
  if (url.searchParams.get('sslmode') !== 'no-verify')
    url.searchParams.set('uselibpqcompat', 'true');
  return url.href;
}

async function askForTls(address: string, connectionTimeoutMillis: number): Promise<boolean> {
  const connectionString = withMode(address, 'require');
  const client = new pg.Client({ connectionString, connectionTimeoutMillis });
  try {
    await client.on('error', () => {}).connect();
    return true;
  } catch (error) {
    if (!/not support SSL|pg_hba\.conf.*SSL/.test((error as Error).message)) throw error;
    // The server may come to demand it.
    setTimeout(() => offersTls.delete(address), 60_000).unref();
    return false;
  } finally {
    void client.end().catch(() => {});
  }
}

/**
 * `sslmode` means what it does to psql and to hosting providers, and without one TLS is used if it
 * is offered. By itself, `pg` takes each mode for `verify-full`, and none for no TLS.
 */
export async function asLibpqReads(address: string, timeoutMs = 4000): Promise<string> {
  const url = new URL(address);
  if (url.searchParams.get('sslrootcert') === 'system') {
    url.searchParams.delete('sslrootcert');
    return withMode(url.href, 'verify-full');
  }
  const mode = url.searchParams.get('sslmode') ?? process.env.PGSSLMODE;
  if (!mode && url.searchParams.has('sslrootcert')) return withMode(address, 'verify-full');
  if (url.searchParams.has('ssl') || (mode && !/^(prefer|allow)$/.test(mode)))
    return withMode(address);
  const offers = offersTls.get(address) ?? (await askForTls(address, timeoutMs));
  offersTls.set(address, offers);
  return withMode(address, offers ? 'require' : 'disable');
}
