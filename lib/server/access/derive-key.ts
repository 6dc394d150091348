import 'server-only';
import { scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { getConfig, modelKeys } from '@/lib/server/config/config';
import { processWide } from '@/lib/server/runtime/process-wide';

const USES = {
  signing: {
    salt: 'infly-chat:',
    algorithm: { name: 'HMAC', hash: 'SHA-256' },
    usages: ['sign', 'verify'],
  },
  sealing: { salt: 'infly-chat:sealing', algorithm: 'AES-GCM', usages: ['encrypt', 'decrypt'] },
} as const;

/** scrypt makes a stolen cookie a slow way to guess the secret, and a new one signs everyone out. */
export function deriveKey(use: keyof typeof USES): Promise<CryptoKey> {
  return processWide(`${use}-key`, async () => {
    const { salt, algorithm, usages } = USES[use];
    const bytes = await promisify<string, string, number, Buffer>(scrypt)(secret(), salt, 32);
    return crypto.subtle.importKey('raw', new Uint8Array(bytes), algorithm, false, [...usages]);
  });
}

function secret(): string {
  const config = getConfig();
  const { OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET, ACCESS_CODE } = config;
  if (OIDC_ISSUER) return JSON.stringify([OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET]);
  // Without a code, cookies only tell visitors apart, and any secret that the instances share will do.
  return ACCESS_CODE ?? [config.REDIS_URL, ...modelKeys(config)].join();
}
