import { text } from 'node:stream/consumers';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { listen } from './listen';

const SECRET = 'a-secret-of-at-least-thirty-two-bytes';
const keys = await generateKeyPair('RS256');

/** What each sends by default for an account that an administrator made, from its documentation. */
export const ISSUERS = {
  'Entra ID': {
    path: '/0a1b2c3d/v2.0',
    token: (email) => ({ tid: '0a1b2c3d', preferred_username: email, email }),
    userinfo: (email) => ({ email }),
  },
  'Entra ID, with no mailbox': {
    path: '/0a1b2c3d/v2.0',
    token: (email) => ({ tid: '0a1b2c3d', preferred_username: email }),
  },
  Okta: {
    token: (email) => ({ email, preferred_username: email }),
    userinfo: (email) => ({ email, email_verified: false }),
  },
  authentik: { path: '/application/o/chat/', token: (email) => ({ email, email_verified: false }) },
  Keycloak: { path: '/realms/acme', token: (email) => ({ email, email_verified: false }) },
  Authing: { path: '/oidc', alg: 'HS256', token: (email) => ({ email, email_verified: false }) },
};

/** An issuer that signs in whoever `visitIssuer` names, with these claims. */
export async function startHostedIssuer({
  path = '',
  alg = 'RS256',
  token,
  userinfo = token,
  secret = SECRET,
}) {
  const login = {};
  const server = await listen(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, server.url);
    const form = new URLSearchParams(await text(request));
    const redirect = (location) => response.writeHead(302, { location }).end();
    const json = (body) =>
      response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
    if (pathname === '/authorize') {
      Object.assign(login, Object.fromEntries(searchParams));
      return redirect('/interaction/login');
    }
    if (pathname === '/interaction/login') {
      login.email = form.get('email');
      return redirect(`${login.redirect_uri}?code=code&state=${login.state}`);
    }
    if (pathname === '/keys') return json({ keys: [await exportJWK(keys.publicKey)] });
    if (pathname === '/userinfo') return json({ sub: 'person', ...userinfo(login.email) });
    if (pathname === '/token') {
      const claims = { iss: issuer, sub: 'person', aud: 'chat', nonce: login.nonce };
      const id_token = await new SignJWT({ ...claims, ...token(login.email) })
        .setProtectedHeader({ alg })
        .setIssuedAt()
        .setExpirationTime('1h')
        .sign(alg === 'HS256' ? Buffer.from(secret) : keys.privateKey);
      return json({ id_token, access_token: 'access', token_type: 'Bearer' });
    }
    json({
      issuer,
      authorization_endpoint: `${server.url}/authorize`,
      token_endpoint: `${server.url}/token`,
      userinfo_endpoint: `${server.url}/userinfo`,
      jwks_uri: `${server.url}/keys`,
      id_token_signing_alg_values_supported: [alg],
    });
  });
  const issuer = server.url + path;
  return {
    ...server,
    env: { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: 'chat', OIDC_CLIENT_SECRET: SECRET },
  };
}
