import 'server-only';
import { compactVerify, createRemoteJWKSet, decodeProtectedHeader } from 'jose';
import * as oidc from 'openid-client';
import { signInError } from '@/lib/core/errors/sign-in';
import type { User } from '@/lib/core/protocol/user';
import { getConfig } from '@/lib/server/config/config';
import { foldCase } from '@/lib/server/config/people/user-patterns';
import { redact } from '@/lib/server/config/redact';

const TIMEOUT_SECONDS = 8;
const MAX_NAME_LENGTH = 100;

/** What ties the issuer's answer to the browser that asked. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
  redirectUri: string;
}

/** Asked afresh each time, so that nobody is sent to an issuer that is down. */
export async function discoverIssuer(): Promise<oidc.Configuration> {
  const { OIDC_ISSUER, OIDC_CLIENT_ID = '', OIDC_CLIENT_SECRET } = getConfig();
  if (!OIDC_ISSUER) throw signInError('sign-in-off');
  const issuer = new URL(OIDC_ISSUER);
  const authenticate: oidc.ClientAuth = (server, ...request) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    const method = takesPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic;
    return method(OIDC_CLIENT_SECRET)(server, ...request);
  };
  const execute = issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [];
  return oidc
    .discovery(issuer, OIDC_CLIENT_ID, {}, authenticate, { execute, timeout: TIMEOUT_SECONDS })
    .catch(explain);
}

export async function challengeIssuer(redirectUri: string, mustAsk: boolean) {
  const challenge: Challenge = {
    state: oidc.randomState(),
    nonce: oidc.randomNonce(),
    verifier: oidc.randomPKCECodeVerifier(),
    redirectUri,
  };
  const url = oidc.buildAuthorizationUrl(await discoverIssuer(), {
    redirect_uri: redirectUri,
    scope: 'openid email profile',
    state: challenge.state,
    nonce: challenge.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(challenge.verifier),
    code_challenge_method: 'S256',
    ...(mustAsk && { prompt: 'login' }),
  });
  return { challenge, url };
}

/** The library checks only signatures by a public key, and some issuers sign with the client's secret. */
async function checkSignature(issuer: oidc.Configuration, token: string) {
  const { jwks_uri: keys = '' } = issuer.serverMetadata();
  const keyServer = () => {
    if (getConfig().OIDC_ISSUER?.startsWith('https:') && !keys.startsWith('https:'))
      throw new Error('jwks_uri is not https');
    return createRemoteJWKSet(new URL(keys), { timeoutDuration: TIMEOUT_SECONDS * 1000 });
  };
  // The library has checked the times.
  await (decodeProtectedHeader(token).alg?.startsWith('HS')
    ? compactVerify(token, Buffer.from(getConfig().OIDC_CLIENT_SECRET ?? ''))
    : compactVerify(token, keyServer()));
}

type Claims = Record<string, unknown>;

/** Others send a `tid` too, but only Entra names its issuer after it. */
const isFromEntra = ({ iss, tid }: Claims) => Boolean(tid) && `${iss}`.endsWith(`/${tid}/v2.0`);

function addressIn(claims: Claims): string | undefined {
  // An Entra account with no mailbox has only its sign-in name, which its administrator gives.
  const address = claims.email || (isFromEntra(claims) && claims.preferred_username);
  return typeof address === 'string' && address.includes('@') ? foldCase(address) : undefined;
}

/** An address and its verification must come from the same place. */
function vouchedAddress(claims: Claims): string | undefined {
  const address = addressIn(claims);
  const isVerified =
    claims.email &&
    [claims.email_verified, claims.xms_edov].some((flag) => /^(true|1)$/i.test(String(flag)));
  const isTrusted = getConfig().OIDC_TRUSTED_DOMAINS?.includes(address?.split('@').at(-1) ?? '');
  return isVerified || isTrusted ? address : undefined;
}

/** Trades the callback's query for the person whom the issuer vouches for. */
export async function readAnswer(challenge: Challenge, query: string): Promise<User> {
  const issuer = await discoverIssuer();
  const tokens = await oidc
    .authorizationCodeGrant(issuer, new URL(query, challenge.redirectUri), {
      pkceCodeVerifier: challenge.verifier,
      expectedState: challenge.state,
      expectedNonce: challenge.nonce,
    })
    .catch(explain);
  await checkSignature(issuer, tokens.id_token ?? '').catch(explain);
  const token = tokens.claims() as oidc.IDToken;
  // Entra's tokens are whole, and its other endpoint says nothing of verification.
  const isWhole =
    isFromEntra(token) || vouchedAddress(token) || ('email_verified' in token && token.email);
  const claims =
    isWhole || !issuer.serverMetadata().userinfo_endpoint
      ? token
      : await oidc.fetchUserInfo(issuer, tokens.access_token, token.sub).catch(explain);
  const email = vouchedAddress(claims);
  if (!email) {
    const domain = (addressIn(claims) ?? addressIn(token))?.split('@').at(-1);
    throw domain
      ? signInError('address-unverified', { values: { domain } })
      : signInError('address-missing');
  }
  const { name } = claims;
  return {
    id: token.sub,
    email,
    name: typeof name === 'string' ? name.trim().slice(0, MAX_NAME_LENGTH) || undefined : undefined,
  };
}

/** Trades a code that was never issued: an issuer looks at the client's secret before the code. */
export async function checkClient(issuer: oidc.Configuration): Promise<void> {
  const grant = {
    code: 'none',
    code_verifier: oidc.randomPKCECodeVerifier(),
    redirect_uri: 'http://127.0.0.1/api/auth/callback',
  };
  await oidc.genericGrantRequest(issuer, 'authorization_code', grant).catch((error) => {
    if (error.status !== 400 || /client/.test(error.error)) explain(error);
  });
}

function explain(cause: Error): never {
  const { error, error_description, code, cause: inner } = Object(cause);
  if (error === 'access_denied') throw signInError('sign-in-declined');
  if (error === 'invalid_grant') throw signInError('sign-in-stale');
  if (inner?.attribute === 'issuer')
    throw signInError('issuer-named-otherwise', {
      detail: String(inner.body?.issuer).slice(0, 300),
    });
  const status = Object(cause).status ?? inner?.status;
  if (
    /TIMEOUT$|^ERR_JOSE_GENERIC$/.test(code) ||
    status >= 500 ||
    (cause instanceof TypeError && !code)
  ) {
    throw signInError('issuer-unreachable', { detail: status ? `HTTP ${status}` : inner?.code });
  }
  const said = error ?? inner?.[0]?.parameters?.error ?? inner?.message ?? cause.message;
  const detail = [said, error_description, status && `HTTP ${status}`].filter(Boolean).join(': ');
  throw signInError('issuer-misconfigured', { detail: redact(detail).slice(0, 300) });
}
