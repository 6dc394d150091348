import 'server-only';
import { sourceError } from '@/lib/core/errors/source';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { systemCode } from '@/lib/server/runtime/system-code';
import { untilAborted } from '@/lib/server/runtime/until-aborted';
import type { Connector } from '../connector/connector';
import { catalogLoader, type WithClient } from './mcp-catalog';
import type { McpClient } from './mcp-client';
import { negotiator } from './negotiator';
import { ProgramTransport } from './program-transport';

/** A program that keeps exiting is restarted by the next use, not in a tight loop. */
const STEADY_AFTER_MS = 10_000;

interface Program {
  client: Promise<McpClient>;
  stopping: AbortController;
}

/** One program serves every call, and is started again when it has exited. */
export function stdioConnector(config: SourceConfig<'mcp-stdio'>, onExit: () => void): Connector {
  const connect = negotiator();
  let program: Program | undefined;
  let closed = false;
  let uses = 0;

  function start(): Program {
    const startedAt = Date.now();
    const stopping = new AbortController();
    function forget() {
      if (program?.stopping !== stopping) return;
      program = undefined;
      if (Date.now() - startedAt > STEADY_AFTER_MS) onExit();
    }
    const client = connect(() => new ProgramTransport(config), stopping.signal).then(
      (connected) => Object.assign(connected, { onclose: forget }),
      (error) => {
        forget();
        const code = systemCode(error);
        throw sourceError('source-not-started', { detail: code?.match(/^E[A-Z]+$/)?.[0] });
      },
    );
    return { client, stopping };
  }

  async function stop() {
    const running = program;
    program = undefined;
    running?.stopping.abort();
    await running?.client.then(
      (client) => client.close(),
      () => {},
    );
  }

  const withClient: WithClient = async ({ signal }, use) => {
    if (closed) throw sourceError('source-not-started');
    program ??= start();
    uses++;
    try {
      return await use(await untilAborted(program.client, signal));
    } finally {
      uses--;
    }
  };

  const load = catalogLoader(withClient, config);
  return {
    load(signal) {
      // A program that can't list its tools in time is stuck, unless it is busy with a call.
      const stopIfStuck = () => uses === 1 && void stop();
      signal.addEventListener('abort', stopIfStuck);
      return load(signal).finally(() => signal.removeEventListener('abort', stopIfStuck));
    },
    close() {
      closed = true;
      return stop();
    },
  };
}
