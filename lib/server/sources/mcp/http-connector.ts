import 'server-only';
import { SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { SourceConfig } from '@/lib/server/config/tools/source-schemas';
import type { Connector } from '../connector/connector';
import { withLogin } from '../connector/with-login';
import { createClient, loadMcpCatalog, NO_TIMEOUT, type WithClient } from './mcp-catalog';
import { sessionFetch } from './session-fetch';
import { untilAborted } from './until-aborted';

/**
 * Each call has a session of its own. So visitors share none, and a server that has restarted or
 * an instance that has slept never meets a stale one, which only a retry could mend.
 */
export function httpConnector(config: SourceConfig<'mcp-http'>): Connector {
  const { url, headers } = withLogin(config.url, config.headers);
  const isSse = config.type ? config.type === 'sse' : /\/sse\/?$/.test(url.pathname);

  const withClient: WithClient = async (outerSignal, use) => {
    outerSignal.throwIfAborted();
    const broken = new AbortController();
    const signal = AbortSignal.any([outerSignal, broken.signal]);
    const fetch = sessionFetch((reason) => isSse && broken.abort(reason));
    // Both transports follow a redirect only within the server's own origin.
    const Transport = isSse ? SSEClientTransport : StreamableHTTPClientTransport;
    const transport = new Transport(url, { fetch, requestInit: { headers } });
    const client = createClient();
    try {
      await untilAborted(client.connect(transport, { ...NO_TIMEOUT, signal }), signal);
      return await use(client, signal);
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      void endSession(transport);
    }
  };
  return { load: (signal) => loadMcpCatalog(withClient, config.include, signal) };
}

async function endSession(transport: SSEClientTransport | StreamableHTTPClientTransport) {
  // A server that misses the goodbye expires the session by itself.
  if ('terminateSession' in transport) await transport.terminateSession().catch(() => {});
  await transport.close();
}
