import 'server-only';
import { getConfig } from '@/lib/server/config/config';

/**
 * Each trusted proxy appends the address that it saw, so anything further left is the visitor's
 * own claim. With no trusted proxy, everyone counts as one address.
 */
export function clientAddress(headers: Headers): string {
  const hops = getConfig().TRUST_PROXY;
  const forwarded = hops > 0 ? headers.get('x-forwarded-for')?.split(',').at(-hops) : undefined;
  return forwarded?.trim() || 'everyone';
}
