import 'server-only';
import { createHash } from 'node:crypto';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { sharedState } from '@/lib/server/state/shared-state';
import type { Catalog, Connector } from '../connector/connector';
import { commonHeaders, personalHeaders } from '../connector/personal-headers';
import { mayUseOAuth, SessionAuth } from '../oauth/session-auth';
import { needsConnection, whenConnected } from '../oauth/when-connected';
import { HttpSession } from './http-session';
import { catalogLoader, type WithClient } from './mcp-catalog';
import { negotiator } from './negotiator';
import { SessionPool } from './session-pool';

const REMEMBERED_MS = 7 * 24 * 60 * 60 * 1000;

/** Each conversation of each visitor has a session of its own. Any other use gets one for itself. */
export function httpConnector(config: SourceConfig<'mcp-http'>): Connector {
  const connect = negotiator();
  const pool = new SessionPool();
  const locked: Catalog = { entries: [], skipped: [], isLocked: true };

  const withSession: WithClient = async ({ signal, visitor, conversation, user }, use) => {
    signal.throwIfAborted();
    const isListing = !visitor && !user;
    const headers = isListing
      ? commonHeaders(config.headers)
      : { ...config.headers, ...personalHeaders(config.headers, user) };
    const open = () =>
      new HttpSession(
        { ...config, headers },
        connect,
        mayUseOAuth(config) ? new SessionAuth(config, user) : undefined,
      );
    if (!visitor || !conversation) {
      const session = open();
      return session.use(signal, use).finally(() => void session.end());
    }
    const key = createHash('sha256')
      .update(JSON.stringify([config.name, visitor, conversation, user?.email]))
      .digest('hex');
    const session = await pool.lend(key, visitor, signal, open);
    return session.use(signal, async (client) =>
      use(client, session.holdsState && (await replacesAnother(key, session))),
    );
  };
  const withClient: WithClient = (borrower, use) =>
    whenConnected(config, borrower, () => withSession(borrower, use));
  const list = catalogLoader(withClient, config);

  return {
    load: (signal, user) =>
      list(signal, user).catch((error) =>
        needsConnection(error) ? locked : Promise.reject(error),
      ),
    close: () => pool.close(),
  };
}

/** Kept in shared state, as the conversation's last session may have been another instance's. */
async function replacesAnother(key: string, { id }: HttpSession): Promise<boolean> {
  try {
    const state = await sharedState();
    const last = await state.take(`mcp-session:${key}`);
    await state.set(`mcp-session:${key}`, id, REMEMBERED_MS);
    return last !== undefined && last !== id;
  } catch {
    // Redis being down is no reason to refuse a call.
    return false;
  }
}
