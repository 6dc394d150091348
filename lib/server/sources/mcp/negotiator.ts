import 'server-only';
import type { Transport } from '@modelcontextprotocol/client';
import { untilAborted } from '@/lib/server/runtime/until-aborted';
import { McpClient, NO_TIMEOUT } from './mcp-client';

const PROBED_HANDSHAKE_MS = 15_000;

/**
 * Connects to one server in the newest revision that it speaks. Some older servers exit or fail when
 * asked which that is, so they get a second start, and are not asked again while they stay up.
 */
export function negotiator() {
  let isOlder = false;

  async function connect(mode: 'auto' | 'legacy', transport: Transport, signal: AbortSignal) {
    signal.throwIfAborted();
    const client = new McpClient(mode);
    const timeout = mode === 'auto' ? PROBED_HANDSHAKE_MS : NO_TIMEOUT.timeout;
    try {
      await untilAborted(client.connect(transport, { timeout, signal }), signal);
      isOlder = client.getProtocolEra() === 'legacy';
      return client;
    } catch (error) {
      isOlder = false;
      void transport.close();
      throw error;
    }
  }

  return (newTransport: () => Transport, signal: AbortSignal, knownOlder = false) => {
    const older = () => connect('legacy', newTransport(), signal);
    return isOlder || knownOlder ? older() : connect('auto', newTransport(), signal).catch(older);
  };
}
