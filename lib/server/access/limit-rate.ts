import 'server-only';
import { limitError } from '@/lib/core/errors/limit';
import { getConfig } from '@/lib/server/config/config';
import { count } from '@/lib/server/state/shared-state';
import { clientAddress } from './client-address';

const WINDOW_MS = 60_000;

/** An office shares an address, and so does one person who keeps clearing their cookies. */
const VISITORS_PER_ADDRESS = 10;

/** How many requests of each kind count as one message. */
const SHARES = {
  turns: 1,
  files: 1,
  feedback: 1,
  connections: 1,
  resends: 2,
  parts: 20,
  approvals: 20,
};

/** Resolves with a function that takes this request out of the count again. */
export async function limitRate(
  visitor: string,
  headers: Headers,
  of: keyof typeof SHARES = 'turns',
) {
  const perVisitor = getConfig().RATE_LIMIT_PER_MINUTE * SHARES[of];
  const own = `${of}:visitor:${visitor}`;
  // With sign-in, clearing cookies gives no new identity, so the address needs no limit of its own.
  const shared = getConfig().OIDC_ISSUER ? [] : [`${of}:address:${clientAddress(headers)}`];
  // The visitor comes first, so that one person's refused turns don't use up their colleagues'.
  await countTurn(own, perVisitor, 'rate-limit');
  for (const who of shared)
    await countTurn(who, perVisitor * VISITORS_PER_ADDRESS, 'shared-rate-limit');
  return () => Promise.all([own, ...shared].map((who) => count(who, -1, WINDOW_MS)));
}

async function countTurn(who: string, limit: number, code: Parameters<typeof limitError>[0]) {
  const { value, expiresInMs } = await count(who, 1, WINDOW_MS);
  if (value <= limit) return;
  const seconds = Math.max(1, Math.ceil(expiresInMs / 1000));
  throw limitError(code, { values: { limit, seconds }, retryAfterSeconds: seconds });
}
