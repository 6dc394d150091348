import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import type { Problem } from '@/lib/core/errors/app-error';
import { AppError } from '@/lib/core/errors/app-error';
import { removeAll, tempPath } from '@/lib/server/bytes/temp-folder';
import { appFile } from '@/lib/server/runtime/app-file';
import { log } from '@/lib/server/runtime/log';

/** What a process needs to find its libraries. It gets none of the server's other variables. */
const PASSED_ON = ['PATH', 'LD_LIBRARY_PATH', 'SYSTEMROOT', 'INFLY_CHAT_APP'];
const PAGE_BYTES = 4096;

export class ProcessEnded extends Error {}

export interface JobRequest {
  name: string;
  input: unknown;
}

export interface JobReply {
  result?: unknown;
  failure?: { problem: Problem; status: number } | string;
}

/** A child process that does one job at a time, so killing it harms no other. */
export class JobProcess {
  /** Its jobs read and write their files here. */
  readonly folder = tempPath();
  readonly #child: ChildProcess;

  constructor() {
    const env = {
      ...Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]])),
      MALLOC_ARENA_MAX: '2',
    };
    this.#child = spawn(
      process.execPath,
      [
        '--max-old-space-size=768',
        // Spares a large result the collections that growing to this size would take.
        '--initial-old-space-size=256',
        '--max-semi-space-size=4',
        appFile('build/jobs/do-jobs.js'),
        this.folder,
      ],
      {
        env: env as unknown as NodeJS.ProcessEnv,
        stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
        serialization: 'advanced',
      },
    );
    // The server's own thread streams everyone's answers, so it gets the processor first.
    this.#child.on('spawn', () => this.#child.pid && setPriority(this.#child.pid, 10));
    this.#child.on('error', ({ message }) => log('job-process-failed', { cause: message })).unref();
    this.#child.on('exit', () => removeAll(this.folder)).channel?.unref();
  }

  get isAlive(): boolean {
    return this.#child.connected && !this.#child.killed;
  }

  /** In bytes. Only Linux tells it cheaply; elsewhere the limits of the heap and the engine have to do. */
  memory(): number {
    try {
      return (
        Number(readFileSync(`/proc/${this.#child.pid}/statm`, 'latin1').split(' ')[1]) * PAGE_BYTES
      );
    } catch {
      return 0;
    }
  }

  /** Some work ignores an interrupt, so on `signal` the process is killed. */
  async run(request: JobRequest, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    const settled = new AbortController();
    const ended = () => Promise.reject(signal.reason ?? new ProcessEnded());
    signal.addEventListener('abort', () => this.kill(), { signal: settled.signal });
    this.#child.send(request, () => {});
    const [{ result, failure }] = (await Promise.race([
      once(this.#child, 'message', settled),
      once(this.#child, 'close', settled).then(ended),
    ]).finally(() => settled.abort())) as [JobReply];
    if (failure === undefined) return result;
    throw typeof failure === 'string'
      ? new Error(failure)
      : new AppError(failure.problem, failure.status);
  }

  kill() {
    this.#child.kill('SIGKILL');
  }
}
