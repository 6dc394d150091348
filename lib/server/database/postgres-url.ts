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

/** Undefined if the server can't be asked just now. */
async function askForTls(address: string): Promise<boolean | undefined> {
  const client = new pg.Client({
    connectionString: withMode(address, 'require'),
    connectionTimeoutMillis: 4000,
  });
  try {
    await client.on('error', () => {}).connect();
    return true;
  } catch (error) {
    return /not support SSL/.test((error as Error).message) ? false : undefined;
  } finally {
    void client.end().catch(() => {});
  }
}

/**
 * `sslmode` means what it does to psql and to hosting providers, and without one TLS is used if it
 * is offered. By itself, `pg` takes each mode for `verify-full`, and none for no TLS.
 */
export async function asLibpqReads(address: string): Promise<string> {
  const url = new URL(address);
  if (url.searchParams.get('sslrootcert') === 'system') {
    url.searchParams.delete('sslrootcert');
    return withMode(url.href, 'verify-full');
  }
  const mode = url.searchParams.get('sslmode') ?? process.env.PGSSLMODE ?? 'prefer';
  if (url.searchParams.has('ssl') || !/^(prefer|allow)$/.test(mode)) return withMode(address);
  const offers = offersTls.get(address) ?? (await askForTls(address));
  if (offers !== undefined) offersTls.set(address, offers);
  return withMode(address, offers === false ? 'disable' : 'require');
}
