import 'server-only';
import {
  auth,
  type FetchLike,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  OAuthError,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import { connectError } from '@/lib/core/errors/connect';
import { getConfig } from '@/lib/server/config/config';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { systemCode } from '@/lib/server/runtime/system-code';
import { withLogin } from '../connector/with-login';

const TIMEOUT_MS = 10_000;

/** All that one person's authorisation at one source consists of. */
export interface Grant {
  redirectUrl: string;
  state: string;
  discovery?: OAuthDiscoveryState;
  client?: StoredOAuthClientInformation;
  verifier?: string;
  tokens?: StoredOAuthTokens;
}

type Step = Pick<
  Parameters<typeof auth>[1],
  'authorizationCode' | 'iss' | 'scope' | 'resourceMetadataUrl'
>;

/** It carries none of the source's headers, which are not for the authorisation server. */
export const oauthFetch: FetchLike = (url, init) =>
  fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS), cache: 'no-store' });

/**
 * Takes `grant` a step further, in place: begins it, trades its code or refreshes its tokens.
 * Resolves with the address to which the person must go, if they must.
 */
export async function authorize(
  config: SourceConfig<'mcp-http'>,
  grant: Grant,
  step: Step = {},
): Promise<URL | undefined> {
  const { clientId, clientSecret, scope } = config.oauth ?? {};
  const keep =
    <Key extends keyof Grant>(key: Key) =>
    (value: Grant[Key]) => {
      grant[key] = value;
    };
  let destination: URL | undefined;
  const provider: OAuthClientProvider = {
    redirectUrl: grant.redirectUrl,
    clientMetadata: {
      client_name: getConfig().APP_NAME,
      redirect_uris: [grant.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
    },
    // Its warnings quote the server, which may quote a token.
    sdkLogger: { warn() {} },
    state: () => grant.state,
    clientInformation: () =>
      clientId ? { client_id: clientId, client_secret: clientSecret } : grant.client,
    saveClientInformation: clientId ? undefined : keep('client'),
    discoveryState: () => grant.discovery,
    saveDiscoveryState: keep('discovery'),
    codeVerifier: () => grant.verifier ?? '',
    saveCodeVerifier: keep('verifier'),
    tokens: () => grant.tokens,
    saveTokens: keep('tokens'),
    invalidateCredentials: () => keep('tokens')(undefined),
    redirectToAuthorization(url) {
      destination = url;
    },
  };
  const serverUrl = withLogin(config.url).url;
  try {
    await auth(provider, { ...step, scope: scope ?? step.scope, serverUrl, fetchFn: oauthFetch });
    return destination;
  } catch (error) {
    // Only a code is shown, as the server's own words could hold a token.
    const detail = error instanceof OAuthError ? error.code : systemCode(error);
    throw connectError('connect-failed', { values: { source: config.name }, detail });
  }
}
