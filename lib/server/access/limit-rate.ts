import 'server-only';
import { limitError } from '@/lib/core/errors/limit';
import { getConfig } from '@/lib/server/config/config';
import { count } from '@/lib/server/state/shared-state';
import { clientAddress } from './client-address';

const WINDOW_MS = 60_000;

/** An office shares an address, and so does one person who keeps clearing their cookies. */
const VISITORS_PER_ADDRESS = 10;

export async function limitRate(
  visitor: string,
  headers: Headers,
  of: 'turns' | 'files' | 'feedback' | 'connections' = 'turns',
): Promise<void> {
  const perVisitor = getConfig().RATE_LIMIT_PER_MINUTE;
  // The visitor comes first, so that one person's refused turns don't use up their colleagues'.
  await countTurn(`${of}:visitor:${visitor}`, perVisitor, 'rate-limit');
  // Someone who has to sign in can't become a new visitor.
  if (getConfig().OIDC_ISSUER) return;
  const perAddress = perVisitor * VISITORS_PER_ADDRESS;
  await countTurn(`${of}:address:${clientAddress(headers)}`, perAddress, 'shared-rate-limit');
}

async function countTurn(who: string, limit: number, code: Parameters<typeof limitError>[0]) {
  const { value, expiresInMs } = await count(who, 1, WINDOW_MS);
  if (value <= limit) return;
  const seconds = Math.max(1, Math.ceil(expiresInMs / 1000));
  throw limitError(code, { values: { limit, seconds }, retryAfterSeconds: seconds });
}
