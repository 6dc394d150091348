import 'server-only';
import { type ChildProcess, spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { dataError } from '@/lib/core/errors/data';
import { log } from '@/lib/server/runtime/log';
import { processWide } from '@/lib/server/runtime/process-wide';

const PROCESSES = 2;
const IDLE_MS = 5 * 60_000;

/** A DuckDB process. It runs one visitor's command at a time, so killing it harms nobody else. */
export class SqlEngine {
  owner?: string;
  busy = false;
  #child?: ChildProcess;
  #idle?: NodeJS.Timeout;

  /** Some queries ignore an interrupt, so at the limit, or on `signal`, the process is killed. */
  send<Reply>(command: object, seconds: number, signal: AbortSignal): Promise<Reply> {
    signal.throwIfAborted();
    clearTimeout(this.#idle);
    const child = this.start();
    return new Promise((resolve, reject) => {
      const settle = () => {
        clearTimeout(timer);
        signal.removeEventListener('abort', onAbort);
        child.off('message', onMessage).off('close', onClose);
        this.#idle = setTimeout(() => this.#kill(), IDLE_MS).unref();
      };
      const fail = (reason: unknown) => {
        settle();
        this.#kill();
        reject(reason);
      };
      const onMessage = (reply: unknown) => {
        settle();
        resolve(reply as Reply);
      };
      const onAbort = () => fail(signal.reason);
      const onClose = () => fail(dataError('sql-engine-stopped'));
      const timer = setTimeout(
        () => fail(dataError('sql-too-slow', { values: { seconds } })),
        seconds * 1000,
      );
      signal.addEventListener('abort', onAbort);
      child
        .on('message', onMessage)
        .on('close', onClose)
        .send({ ...command, owner: this.owner });
    });
  }

  start(): ChildProcess {
    if (this.#child?.connected) return this.#child;
    const script = fileURLToPath(new URL('./sql-process.mjs', import.meta.url).href);
    // It gets none of the server's variables.
    const child = spawn(process.execPath, ['--max-old-space-size=512', script], {
      env: {} as NodeJS.ProcessEnv,
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      serialization: 'advanced',
    });
    child.on('error', ({ message }) => log('sql-engine-failed', { cause: message })).unref();
    child.channel?.unref();
    this.#child = child;
    return child;
  }

  #kill() {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}

const pool = processWide('sql-engines', () => ({
  engines: Array.from({ length: PROCESSES }, () => new SqlEngine()),
  waiting: new Set<() => void>(),
}));

/** Starts a process while the model is still writing its first query. */
export function warmEngine() {
  pool.engines[0]?.start();
}

/** A visitor gets one process at a time, so their slow queries keep nobody else waiting. */
export async function withEngine<T>(
  owner: string,
  work: (engine: SqlEngine) => Promise<T>,
): Promise<T> {
  for (;;) {
    const engine =
      pool.engines.find((one) => one.owner === owner) ?? pool.engines.find(({ busy }) => !busy);
    if (engine && !engine.busy) {
      Object.assign(engine, { owner, busy: true });
      return work(engine).finally(() => {
        engine.busy = false;
        for (const wake of pool.waiting) wake();
        pool.waiting.clear();
      });
    }
    await new Promise<void>((wake) => pool.waiting.add(wake));
  }
}
