import { z } from 'zod';
import { userPatterns } from './user-patterns';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function isSecure(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.test(url.hostname));
}

const people = z
  .string()
  .transform((list) => list.split(/[,\n]/).filter((entry) => entry.trim()))
  .pipe(userPatterns);

export const signInVariables = {
  OIDC_ISSUER: z
    .string()
    .refine(isSecure, 'must be an https URL (http is taken only on loopback)')
    .refine(
      (address) => !address.includes('/.well-known/'),
      'must be the issuer itself, without /.well-known/…',
    )
    .optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  ALLOWED_USERS: people.optional(),
  ADMIN_USERS: people.optional(),
};

/** Half a set-up must not leave the chat open to whoever the other variables let in. */
export function findMissingForSignIn(given: Record<string, unknown>): string[] {
  const [first] = Object.keys(signInVariables).filter((name) => given[name]);
  if (!first) return [];
  const faults = ['OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET']
    .filter((name) => !given[name])
    .map((name) => `${name} is needed for sign-in, as ${first} is set`);
  if (!given.ALLOWED_USERS) {
    faults.push(
      'ALLOWED_USERS is needed for sign-in, or anyone with an account at the issuer would get in. List addresses or patterns, such as *@example.com',
    );
  }
  return faults;
}
