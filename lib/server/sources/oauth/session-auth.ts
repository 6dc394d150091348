import 'server-only';
import {
  type AuthProvider,
  computeScopeUnion,
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
  InsufficientScopeError,
  SdkHttpError,
} from '@modelcontextprotocol/client';
import { connectError } from '@/lib/core/errors/connect';
import type { User } from '@/lib/core/protocol/user';
import { getConfig } from '@/lib/server/config/config';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { httpError } from '../connector/failures';
import { withLogin } from '../connector/with-login';
import { oauthFetch } from './authorize';
import { Connection } from './connection';

/** Where people sign in, any server may ask for OAuth, unless the owner gave it a credential instead. */
export function mayUseOAuth({ url, headers, oauth }: SourceConfig<'mcp-http'>): boolean {
  const hasCredential = withLogin(url, headers).headers.has('authorization');
  return Boolean(oauth || (getConfig().OIDC_ISSUER && !hasCredential));
}

/** Gives one session its person's token, and refreshes it when the server refuses it. */
export class SessionAuth implements AuthProvider {
  private readonly connection?: Connection;
  private readonly sent = new Set<string>();
  private latest?: string;

  constructor(
    private readonly config: SourceConfig<'mcp-http'>,
    user?: User,
  ) {
    this.connection = user && new Connection(config, user);
  }

  async token() {
    // A server that needs no token must go on working while Redis is down.
    this.latest = await this.connection?.token().catch(() => this.latest);
    if (this.latest) this.sent.add(this.latest);
    return this.latest;
  }

  async onUnauthorized({ response, serverUrl }: { response: Response; serverUrl: URL }) {
    if (await this.connection?.refresh(this.latest)) return;
    const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(response);
    const speaksOAuth =
      this.config.oauth ||
      resourceMetadataUrl ||
      (await discoverOAuthProtectedResourceMetadata(serverUrl, {}, oauthFetch).catch(() => {}));
    if (!speaksOAuth) throw httpError(response.status, await response.text());
    throw await this.needsConsent({ resourceMetadataUrl, scope });
  }

  /** A refusal that only a new consent can mend becomes a request to connect. */
  async explain(error: unknown): Promise<unknown> {
    if (error instanceof InsufficientScopeError) {
      const { resourceMetadataUrl, requiredScope } = error;
      const scope = computeScopeUnion(await this.connection?.scope(), requiredScope);
      return this.needsConsent({ resourceMetadataUrl, scope });
    }
    return error instanceof SdkHttpError && error.status === 401 ? this.needsConsent() : error;
  }

  private async needsConsent(challenge?: { resourceMetadataUrl?: URL; scope?: string }) {
    if (challenge) {
      const { resourceMetadataUrl, scope } = challenge;
      await this.connection?.remember({ resourceMetadataUrl: resourceMetadataUrl?.href, scope });
    }
    return connectError('connect-needed', { values: { source: this.config.name } });
  }

  /** For the server's replies, which may echo what it was sent. */
  blank(text: string): string {
    return [...this.sent]
      .flatMap((token) => [token, token.replaceAll('/', '\\/'), encodeURIComponent(token)])
      .reduce((safe, token) => safe.replaceAll(token, '[redacted]'), text);
  }
}
