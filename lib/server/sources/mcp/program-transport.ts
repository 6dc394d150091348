import 'server-only';
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import { isObject, parseJson } from '@/lib/core/json/parse-json';
import { quoteInexact } from '@/lib/core/json/quote-inexact';
import { redact } from '@/lib/server/config/redact';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { log } from '@/lib/server/runtime/log';
import { tooLarge } from '../connector/failures';
import { endWithProcess } from './end-with-process';
import { failedReply } from './failed-reply';
import { type LongLine, readLines } from './read-lines';

const MAX_LOG_LINE = 500;
const EXIT_WAIT_MS = 2000;

/** The SDK's stdio transport rounds numbers, and ends the program at one reply that is too long. */
export class ProgramTransport implements Transport {
  onclose?: Transport['onclose'];
  onerror?: Transport['onerror'];
  onmessage?: Transport['onmessage'];
  private child?: ChildProcessWithoutNullStreams;

  constructor(private readonly config: SourceConfig<'mcp-stdio'>) {}

  /** The client tells a stdio transport by these two. */
  get pid() {
    return this.child?.pid ?? null;
  }
  get stderr() {
    return this.child?.stderr ?? null;
  }

  async start() {
    const { name: source, command, args, env, directory, cwd } = this.config;
    const child = spawn(command, args, {
      // Only what a program needs to run, such as PATH and HOME.
      env: { ...getDefaultEnvironment(), ...env } as NodeJS.ProcessEnv,
      cwd: resolve(/* turbopackIgnore: true */ directory, cwd),
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    this.child = child;
    const report = (error: Error) => this.onerror?.(error);
    child.on('error', report).stdin.on('error', report);
    createInterface(child.stderr).on('line', (line) => {
      log('tool-source-output', { source, line: redact(line).slice(0, MAX_LOG_LINE) });
    });
    const reading = this.read(child).catch(report);
    child.once('exit', endWithProcess(this));
    child.once('close', () => reading.then(() => this.onclose?.()));
    await once(child, 'spawn');
  }

  async send(message: JSONRPCMessage) {
    this.child?.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async close() {
    const { child } = this;
    if (!child?.pid) return;
    const exited = new Promise((done) => child.once('exit', done));
    child.stdin.end();
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      if (child.exitCode !== null || child.signalCode !== null) return;
      await Promise.race([exited, sleep(EXIT_WAIT_MS, undefined, { ref: false })]);
      child.kill(signal);
    }
  }

  private async read({ stdout }: ChildProcessWithoutNullStreams) {
    for await (const line of readLines(stdout)) {
      const message = typeof line === 'string' ? parseJson(quoteInexact(line)) : refuse(line);
      // Some programs print other things among their messages.
      if (isObject(message) && message.jsonrpc) this.onmessage?.(message as JSONRPCMessage);
    }
  }
}

/** A reply's id stands before its result or after it. */
function refuse({ start, end }: LongLine) {
  const [, id] =
    start.match(/^[^{]*\{[^{]*?"id"\s*:\s*(\d+)/) ??
    end.match(/"id"\s*:\s*(\d+)[^{}]*\}\s*$/) ??
    [];
  return id && failedReply(Number(id), tooLarge());
}
