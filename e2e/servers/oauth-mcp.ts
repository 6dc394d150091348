import { startMcp } from './mcp';
import { emailOf, startOidc } from './oidc';

const ABOUT = '/.well-known/oauth-protected-resource/mcp';

/**
 * The reference MCP server behind a real authorisation server, which registers clients on request.
 * With `listsFreely` only calls need a token. `whoami` tells whose token it got, and echoes it.
 * With `scoped`, `publish` needs a further scope.
 */
export async function startOAuthMcp({ listsFreely = false, scoped = false, clients = [] } = {}) {
  const authority = await startOidc({
    clients,
    scopes: ['openid', 'offline_access', 'notes', 'notes:write'],
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    features: {
      registration: { enabled: clients.length === 0 },
      resourceIndicators: { getResourceServerInfo: () => ({ scope: 'notes notes:write' }) },
    },
  });
  const [tokens, ran, issued] = [new Map(), [], []];
  authority.provider.on('access_token.saved', (token) => tokens.set(token.jti, token));
  authority.provider.on('grant.success', ({ body }) => issued.push(body));

  const mcp = await startMcp((server) => {
    const register = (name, readOnlyHint) =>
      server.registerTool(name, { annotations: { readOnlyHint } }, ({ authInfo }) => {
        ran.push(`${name} as ${authInfo.email}`);
        return { content: [{ type: 'text', text: JSON.stringify(authInfo) }] };
      });
    register('whoami', true);
    register('publish', false);
  });
  const resource = `${mcp.url}/mcp`;
  mcp.intercept = (request, response, body) => {
    if (request.url === ABOUT) {
      const about = {
        resource,
        authorization_servers: [authority.url],
        scopes_supported: ['notes'],
      };
      return response.setHeader('content-type', 'application/json').end(JSON.stringify(about));
    }
    const token = tokens.get(request.headers.authorization?.slice('Bearer '.length));
    if (scoped && token && body?.params?.name === 'publish' && !token.scope.includes(':write')) {
      const challenge = 'Bearer error="insufficient_scope", scope="notes:write"';
      return response.writeHead(403, { 'www-authenticate': challenge }).end();
    }
    if (token?.aud === resource)
      request.auth = { email: emailOf(token.accountId), token: token.jti };
    else if (!listsFreely || body?.method === 'tools/call') {
      const challenge = `Bearer resource_metadata="${mcp.url}${ABOUT}"`;
      return response.writeHead(401, { 'www-authenticate': challenge }).end();
    }
  };

  return {
    source: { url: resource, include: ['whoami', 'publish'] },
    authority,
    ran,
    issued,
    expireTokens: () => tokens.clear(),
    async revokeGrants() {
      for (const { grantId } of tokens.values())
        await (await authority.provider.Grant.find(grantId))?.destroy();
      tokens.clear();
    },
    close: () => Promise.all([mcp.close(), authority.close()]),
  };
}
