import 'server-only';
import { jwtVerify, SignJWT } from 'jose';
import { cookies, headers } from 'next/headers';
import { deriveKey } from './derive-key';
import { seal, unseal } from './seal';

const SIGNED_SECONDS = 30 * 24 * 60 * 60;

async function setCookie(name: string, value: string, maxAge: number) {
  const secure = (await headers()).get('x-forwarded-proto')?.startsWith('https');
  (await cookies()).set(name, value, { httpOnly: true, sameSite: 'lax', secure, maxAge });
}

export function clearCookie(name: string) {
  return setCookie(name, '', 0);
}

export async function setSignedCookie(name: string, value: string) {
  const token = await new SignJWT({ sub: value, aud: name })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime(`${SIGNED_SECONDS}s`)
    .sign(await deriveKey('signing'));
  await setCookie(name, token, SIGNED_SECONDS);
}

export async function readSignedCookie(name: string): Promise<string | undefined> {
  const token = (await cookies()).get(name)?.value;
  if (!token) return undefined;
  const key = await deriveKey('signing');
  return jwtVerify(token, key, { audience: name, algorithms: ['HS256'] }).then(
    ({ payload }) => payload.sub,
    () => undefined,
  );
}

export async function setSealedCookie(name: string, value: unknown, seconds: number) {
  await setCookie(name, await seal(name, value, seconds), seconds);
}

export async function readSealedCookie<T>(name: string): Promise<T | undefined> {
  return unseal<T>(name, (await cookies()).get(name)?.value);
}
