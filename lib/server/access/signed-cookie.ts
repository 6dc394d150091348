import 'server-only';
import { scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { jwtVerify, SignJWT } from 'jose';
import { cookies, headers } from 'next/headers';
import { getConfig, modelKeys } from '@/lib/server/config/config';
import { processWide } from '@/lib/server/runtime/process-wide';

const LIFETIME_SECONDS = 30 * 24 * 60 * 60;

/**
 * scrypt makes a stolen cookie a slow way to guess the code, and a new code signs everyone out.
 * Without one, cookies only tell visitors apart, and any secret that the instances share will do.
 */
function signingKey() {
  return processWide('signing-key', async () => {
    const config = getConfig();
    const secret = config.ACCESS_CODE ?? [config.REDIS_URL, ...modelKeys(config)].join();
    const bytes = await promisify<string, string, number, Buffer>(scrypt)(
      secret,
      'infly-chat:',
      32,
    );
    const algorithm = { name: 'HMAC', hash: 'SHA-256' };
    return crypto.subtle.importKey('raw', new Uint8Array(bytes), algorithm, false, [
      'sign',
      'verify',
    ]);
  });
}

export async function setSignedCookie(name: string, value: string) {
  const token = await new SignJWT({ sub: value, aud: name })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime(`${LIFETIME_SECONDS}s`)
    .sign(await signingKey());
  (await cookies()).set(name, token, {
    httpOnly: true,
    sameSite: 'lax',
    secure: (await headers()).get('x-forwarded-proto')?.startsWith('https'),
    maxAge: LIFETIME_SECONDS,
  });
}

export async function readSignedCookie(name: string): Promise<string | undefined> {
  const token = (await cookies()).get(name)?.value;
  if (!token) return undefined;
  return jwtVerify(token, await signingKey(), { audience: name, algorithms: ['HS256'] }).then(
    ({ payload }) => payload.sub,
    () => undefined,
  );
}
