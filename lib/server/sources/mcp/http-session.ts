import 'server-only';
import {
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { nanoid } from 'nanoid';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { untilAborted } from '@/lib/server/runtime/until-aborted';
import { withLogin } from '../connector/with-login';
import type { SessionAuth } from '../oauth/session-auth';
import { type McpClient, NO_TIMEOUT } from './mcp-client';
import type { negotiator } from './negotiator';
import { sessionFetch } from './session-fetch';

/** The protocol says 404 for a session that the server doesn't know. Many servers say 400. */
const UNKNOWN_SESSION = [400, 404, 410];

export class HttpSession {
  readonly id = nanoid();
  uses = 0;
  private readonly ended = new AbortController();
  private readonly client: Promise<McpClient>;
  private transport?: SSEClientTransport | StreamableHTTPClientTransport;

  constructor(
    config: SourceConfig<'mcp-http'>,
    connect: ReturnType<typeof negotiator>,
    private readonly auth?: SessionAuth,
  ) {
    const { url, headers } = withLogin(config.url, config.headers);
    const isSse = config.type ? config.type === 'sse' : /\/sse\/?$/.test(url.pathname);
    const fetch = sessionFetch(
      (reason) => isSse && this.end(reason),
      (text) => auth?.blank(text) ?? text,
    );
    // Both transports follow a redirect only within the server's own origin.
    const Transport = isSse ? SSEClientTransport : StreamableHTTPClientTransport;
    const newTransport = () => {
      this.transport = new Transport(url, { fetch, authProvider: auth, requestInit: { headers } });
      return this.transport;
    };
    this.client = connect(newTransport, this.ended.signal, isSse);
    this.client.catch((error) => this.end(error));
  }

  /** Whether the server may be keeping something for it, such as a basket or a browser. */
  get holdsState(): boolean {
    return this.transport instanceof SSEClientTransport || Boolean(this.transport?.sessionId);
  }

  async use<T>(signal: AbortSignal, work: (client: McpClient) => Promise<T>): Promise<T> {
    this.uses++;
    try {
      const client = await untilAborted(this.client, signal);
      return await untilAborted(work(client), this.ended.signal);
    } catch (error) {
      throw this.auth ? await this.auth.explain(error) : error;
    } finally {
      this.uses--;
    }
  }

  /** Asked before each call, because a call that met a forgotten session is never sent again. */
  async isAlive(signal: AbortSignal): Promise<boolean> {
    const failure = await this.use(signal, async (client) => {
      if (this.holdsState) await client.ping({ ...NO_TIMEOUT, signal });
    }).catch((error) => error);
    const isUnknown = failure instanceof SdkHttpError && UNKNOWN_SESSION.includes(failure.status);
    return !isUnknown && !this.ended.signal.aborted;
  }

  async end(reason?: unknown) {
    if (this.ended.signal.aborted) return;
    this.ended.abort(reason);
    const { transport } = this;
    // A server that misses the goodbye expires the session by itself.
    if (transport && 'terminateSession' in transport)
      await transport.terminateSession().catch(() => {});
    await transport?.close();
  }
}
