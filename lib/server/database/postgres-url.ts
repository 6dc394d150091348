/** `sslmode` means what it does to psql and to hosting providers. By itself, `pg` takes each mode for `verify-full`. */
export function asLibpqReads(connectionString: string): string {
  const url = new URL(connectionString);
  if (url.searchParams.get('sslrootcert') === 'system') {
    url.searchParams.delete('sslrootcert');
    url.searchParams.set('sslmode', 'verify-full');
  }
  if (url.searchParams.get('sslmode') !== 'no-verify')
    url.searchParams.set('uselibpqcompat', 'true');
  return url.href;
}
