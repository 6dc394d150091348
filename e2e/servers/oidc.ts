import { generateKeyPairSync } from 'node:crypto';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { listen } from './listen';

const CLIENT = { client_id: 'infly-chat', client_secret: 'a secret/that+needs:encoding' };
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

/** The issuer's id for whoever signs in with this address. */
export const idOf = (email) => `id-${Buffer.from(email).toString('hex')}`;
export const emailOf = (id) => Buffer.from(id.slice(3), 'hex').toString();

/**
 * A real OpenID provider on loopback, where anyone signs in by giving an address. One that begins
 * with `unverified` is not verified. `env` configures an app on any loopback port to use it.
 */
export async function startOidc(configuration = {}) {
  const server = await listen((request, response) =>
    request.url.startsWith('/interaction/')
      ? interact(provider, request, response)
      : handle(request, response),
  );
  const provider = new Provider(server.url, {
    // A native client's loopback address may have any port.
    clients: [
      {
        ...CLIENT,
        application_type: 'native',
        redirect_uris: ['http://127.0.0.1/api/auth/callback'],
      },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['test'] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'], profile: ['name'] },
    ttl: {
      RefreshToken: 3600,
      AccessToken: 3600,
      Grant: 3600,
      IdToken: 3600,
      Interaction: 3600,
      Session: 3600,
    },
    findAccount,
    ...configuration,
    features: { devInteractions: { enabled: false }, ...configuration.features },
  });
  const handle = provider.callback();
  const env = {
    OIDC_ISSUER: server.url,
    OIDC_CLIENT_ID: CLIENT.client_id,
    OIDC_CLIENT_SECRET: CLIENT.client_secret,
    ALLOWED_USERS: '*@example.com',
  };
  return { ...server, provider, env };
}

function findAccount(_, accountId) {
  const email = emailOf(accountId);
  const name = email[0].toUpperCase() + email.slice(1, email.indexOf('@'));
  const email_verified = !email.startsWith('unverified');
  return { accountId, claims: () => ({ sub: accountId, email, email_verified, name }) };
}

/** Asks for an address, unless it knows who is there, and grants whatever the client wants. */
async function interact(provider, request, response) {
  const { prompt, params, session } = await provider.interactionDetails(request, response);
  const email = new URLSearchParams(await text(request)).get('email');
  if (prompt.name === 'login' && !email) {
    response.setHeader('content-type', 'text/html');
    return response.end('<form method="post"><input name="email" aria-label="Email"></form>');
  }
  const accountId = email ? idOf(email) : session.accountId;
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  if (params.scope) grant.addOIDCScope(params.scope);
  if (params.resource) grant.addResourceScope(params.resource, params.scope);
  const result = {
    login: email ? { accountId } : undefined,
    consent: { grantId: await grant.save() },
  };
  await provider.interactionFinished(request, response, result);
}

/** Follows a redirect to an issuer as `email`. Resolves with the address that it sends them back to. */
export async function visitIssuer(start, email) {
  const cookies = new Map();
  let url = new URL(start);
  while (url.origin === new URL(start).origin) {
    const isForm = url.pathname.startsWith('/interaction/');
    const response = await fetch(url, {
      redirect: 'manual',
      headers: { cookie: [...cookies.values()].join('; ') },
      ...(isForm && { method: 'POST', body: new URLSearchParams({ email }) }),
    });
    for (const line of response.headers.getSetCookie()) {
      cookies.set(line.split('=')[0], line.split(';')[0]);
    }
    const location = response.headers.get('location');
    if (!location) throw new Error(`The issuer refused: ${await response.text()}`);
    url = new URL(location, url);
  }
  return url;
}

/** Signs a `Visitor` in, and resolves with it. */
export async function signIn(visitor, email) {
  const begun = await visitor.fetch('/api/auth/sign-in', { redirect: 'manual' });
  const { pathname, search } = await visitIssuer(begun.headers.get('location'), email);
  await visitor.fetch(pathname + search, { redirect: 'manual' });
  return visitor;
}

/** Signs a page in to the app at `url`, and leaves it where the app sends it. */
export async function signInPage(page, url, email) {
  await page.goto(`${url}/api/auth/sign-in`);
  await enterAddress(page, email);
  await page.waitForURL(`${url}/**`);
}

/** For a page that is at the issuer. */
export async function enterAddress(page, email) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Email').press('Enter');
}
