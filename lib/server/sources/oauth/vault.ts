import 'server-only';
import { hash } from 'node:crypto';
import { connectError } from '@/lib/core/errors/connect';
import type { User } from '@/lib/core/protocol/user';
import { visitorOf } from '@/lib/server/access/people';
import { seal, unseal } from '@/lib/server/access/seal';
import { sharedState } from '@/lib/server/state/shared-state';

export interface Vault<T> {
  read(): Promise<T | undefined>;
  write(value: T, seconds: number): Promise<void>;
  /** Reads and deletes in one step. */
  take(): Promise<T | undefined>;
}

/** One encrypted value in the shared state. Copied to another person's or name's place, it won't open. */
export function vault<T>(user: User, ...name: string[]): Vault<T> {
  const key = `vault:${visitorOf(user)}:${hash('sha256', JSON.stringify(name))}`;
  return {
    async read() {
      const [sealed] = await (await sharedState()).get(key).catch(unavailable);
      return unseal<T>(key, sealed);
    },
    async write(value, seconds) {
      const sealed = await seal(key, value, seconds);
      await (await sharedState()).set(key, sealed, seconds * 1000).catch(unavailable);
    },
    take: async () => unseal<T>(key, await (await sharedState()).take(key).catch(unavailable)),
  };
}

function unavailable(cause: unknown): never {
  throw connectError('connections-unavailable', { cause });
}
