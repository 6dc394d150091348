import { z } from 'zod';
import { foldCase, userPatterns } from './user-patterns';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function isSecure(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.test(url.hostname));
}

const people = z
  .string()
  .transform((list) => list.split(/[,\n]/).filter((entry) => entry.trim()))
  .pipe(userPatterns);

const DOMAINS = 'must hold domains, such as example.com';
const domains = z
  .string()
  .transform((list) =>
    foldCase(list)
      .split(/[,\s]+/)
      .filter(Boolean),
  )
  .pipe(z.array(z.string().regex(/^[a-z\d-]+(\.[a-z\d-]+)+$/, DOMAINS)));

/** Anyone can make an account at these, and at some of them give it any address. */
function servesManyTenants(issuer: string): boolean {
  const { hostname = '', pathname = '' } = URL.parse(issuer) ?? {};
  return /microsoft|windows\.net|chinacloudapi/.test(hostname)
    ? /^\/+(common|organizations|consumers|9188040d-6c67-4c5b-b112-36a304b66dad)\b/i.test(pathname)
    : /^(accounts\.google|gitlab|appleid\.apple|login\.salesforce)\.com$/.test(hostname);
}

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
  OIDC_TRUSTED_DOMAINS: domains.optional(),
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
  if (given.OIDC_TRUSTED_DOMAINS && servesManyTenants(String(given.OIDC_ISSUER))) {
    faults.push(
      'OIDC_TRUSTED_DOMAINS can’t be used with an OIDC_ISSUER that serves many organisations. Use your own tenant’s issuer, or unset it',
    );
  }
  return faults;
}
