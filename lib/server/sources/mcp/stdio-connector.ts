import 'server-only';
import type { Client } from '@modelcontextprotocol/client';
import { sourceError } from '@/lib/core/errors/source';
import type { SourceConfig } from '@/lib/server/config/tools/source-schemas';
import type { Connector } from '../connector/connector';
import { systemCode } from '../connector/failures';
import { createClient, loadMcpCatalog, NO_TIMEOUT, type WithClient } from './mcp-catalog';
import { ProgramTransport } from './program-transport';
import { untilAborted } from './until-aborted';

/** A program that keeps exiting is restarted by the next use, not in a tight loop. */
const STEADY_AFTER_MS = 10_000;

interface Program {
  client: Client;
  ready: Promise<void>;
}

/** One program serves every call, and is started again when it has exited. */
export function stdioConnector(config: SourceConfig<'mcp-stdio'>, onExit: () => void): Connector {
  let program: Program | undefined;
  let closed = false;
  let uses = 0;

  const withClient: WithClient = async (signal, use) => {
    if (closed) throw sourceError('source-not-started');
    const startedAt = Date.now();
    const current: Program =
      program ??
      start(config, () => {
        if (program !== current) return;
        program = undefined;
        if (Date.now() - startedAt > STEADY_AFTER_MS) onExit();
      });
    program = current;
    uses++;
    try {
      await untilAborted(current.ready, signal);
      return await use(current.client, signal);
    } finally {
      uses--;
    }
  };

  async function stop() {
    const stopping = program;
    program = undefined;
    await stopping?.client.close();
  }

  return {
    async load(signal) {
      // A program that can't list its tools in time is stuck, unless it is busy with a call.
      const stopIfStuck = () => uses === 1 && void stop();
      signal.addEventListener('abort', stopIfStuck);
      try {
        return await loadMcpCatalog(withClient, config.include, signal);
      } finally {
        signal.removeEventListener('abort', stopIfStuck);
      }
    },
    close() {
      closed = true;
      return stop();
    },
  };
}

function start(config: SourceConfig<'mcp-stdio'>, onClose: () => void): Program {
  const client = createClient();
  const ready = client.connect(new ProgramTransport(config), NO_TIMEOUT).catch((error) => {
    onClose();
    throw sourceError('source-not-started', { detail: systemCode(error) });
  });
  client.onclose = onClose;
  return { client, ready };
}
