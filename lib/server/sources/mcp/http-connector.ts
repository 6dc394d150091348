import 'server-only';
import { createHash } from 'node:crypto';
import type { SourceConfig } from '@/lib/server/config/tools/source-schemas';
import { sharedState } from '@/lib/server/state/shared-state';
import type { Connector } from '../connector/connector';
import { HttpSession } from './http-session';
import { catalogLoader, type WithClient } from './mcp-catalog';
import { negotiator } from './negotiator';
import { SessionPool } from './session-pool';

const REMEMBERED_MS = 7 * 24 * 60 * 60 * 1000;

/** Each conversation of each visitor has a session of its own. Any other use gets one for itself. */
export function httpConnector(config: SourceConfig<'mcp-http'>): Connector {
  const connect = negotiator();
  const open = () => new HttpSession(config, connect);
  const pool = new SessionPool(open);

  const withClient: WithClient = async ({ signal, visitor, conversation }, use) => {
    signal.throwIfAborted();
    if (!visitor || !conversation) {
      const session = open();
      return session.use(signal, use).finally(() => void session.end());
    }
    const key = createHash('sha256')
      .update(JSON.stringify([config.name, visitor, conversation]))
      .digest('hex');
    const session = await pool.lend(key, visitor, signal);
    return session.use(signal, async (client) =>
      use(client, session.holdsState && (await replacesAnother(key, session))),
    );
  };
  return { load: catalogLoader(withClient, config), close: () => pool.close() };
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
