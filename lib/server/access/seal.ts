import 'server-only';
import { EncryptJWT, jwtDecrypt } from 'jose';
import { deriveKey } from './derive-key';

/** Encrypts a value, so that it can be neither read nor changed, nor used for another `purpose`. */
export async function seal(purpose: string, value: unknown, seconds: number): Promise<string> {
  return new EncryptJWT({ value, aud: purpose })
    .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
    .setExpirationTime(`${seconds}s`)
    .encrypt(await deriveKey('sealing'));
}

/** Nothing comes of text that has expired, or that this deployment didn't seal for that purpose. */
export async function unseal<T>(purpose: string, sealed?: string): Promise<T | undefined> {
  if (!sealed) return undefined;
  return jwtDecrypt<{ value: T }>(sealed, await deriveKey('sealing'), {
    audience: purpose,
    keyManagementAlgorithms: ['dir'],
  }).then(
    ({ payload }) => payload.value,
    () => undefined,
  );
}
