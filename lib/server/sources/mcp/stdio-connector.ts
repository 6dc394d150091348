import 'server-only';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { sourceError } from '@/lib/core/errors/source';
import { redact } from '@/lib/server/config/redact';
import type { SourceConfig } from '@/lib/server/config/tools/source-schemas';
import { log } from '@/lib/server/runtime/log';
import type { Connector } from '../connector/connector';
import { MAX_REPLY_BYTES, systemCode, tooLarge } from '../connector/failures';
import { endWithProcess } from './end-with-process';
import { createClient, loadMcpCatalog, NO_TIMEOUT, type WithClient } from './mcp-catalog';
import { untilAborted } from './until-aborted';

const MAX_LOG_LINE = 500;

/** A program that keeps exiting is restarted by the next use, not in a tight loop. */
const STEADY_AFTER_MS = 10_000;

interface Program {
  client: Client;
  ready: Promise<void>;
  overflowed: boolean;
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
    } catch (error) {
      throw current.overflowed ? tooLarge() : error;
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
  const { name: source, command, args, env, directory, cwd } = config;
  // Beside `env`, the transport passes on only what a program needs to run, such as PATH and HOME.
  const transport = new StdioClientTransport({
    command,
    args,
    env,
    cwd: resolve(/* turbopackIgnore: true */ directory, cwd),
    stderr: 'pipe',
    maxBufferSize: MAX_REPLY_BYTES,
  });
  createInterface(transport.stderr as Readable).on('line', (line) => {
    log('tool-source-output', { source, line: redact(line).slice(0, MAX_LOG_LINE) });
  });

  const client = createClient();
  const ready = client.connect(transport, NO_TIMEOUT).catch((error) => {
    onClose();
    throw sourceError('source-not-started', { detail: systemCode(error) });
  });
  const program = { client, ready, overflowed: false };
  const forget = endWithProcess(transport);
  client.onerror = ({ message }) => {
    program.overflowed ||= /exceeded maximum size/i.test(message);
  };
  client.onclose = () => {
    forget();
    onClose();
  };
  return program;
}
