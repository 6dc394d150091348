import { mkdirSync } from 'node:fs';
import pLimit from 'p-limit';
import type { AppError } from '@/lib/core/errors/app-error';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { removeAll } from '@/lib/server/bytes/temp-folder';
import { processWide } from '@/lib/server/runtime/process-wide';
import { JobProcess, ProcessEnded } from './job-process';

const MAX_PROCESSES = 4;
/** Vercel gives 2 GB. The rest is for what grows between two looks. */
const MAX_TOTAL_BYTES = 1300 * MEGABYTE;
const MAX_PROCESS_BYTES = 950 * MEGABYTE;
/** A process gives little memory back, so one that has grown past this is replaced. */
const MAX_IDLE_BYTES = 550 * MEGABYTE;
const LARGE_INPUT_BYTES = 4 * MEGABYTE;
const LOOK_MS = 15;
const IDLE_MS = 5 * 60_000;

const pool = processWide('job-pool', () => ({
  idle: new Map<JobProcess, NodeJS.Timeout>(),
  /** Each with whether its job is the large one. */
  busy: new Map<JobProcess, boolean>(),
  slots: pLimit(MAX_PROCESSES),
  large: pLimit(1),
  visitors: new Map<string, ReturnType<typeof pLimit>>(),
}));

type Job = (input: never, folder: string) => unknown;

interface JobOptions<Of extends Job, Outcome> {
  /** Each has one job at a time, so theirs keep nobody else waiting. */
  visitor: string;
  /** The size of its input. */
  bytes?: number;
  seconds: number;
  signal?: AbortSignal;
  /** The error for a job that is past its time, or needs more memory than there is. */
  tooMuch(of: 'time' | 'memory'): AppError;
  /** Takes over the files that it left in its folder, which is then emptied. */
  collect?(result: Awaited<ReturnType<Of>>, folder: string): Outcome;
}

/**
 * Does heavy work in a child process, so that the server goes on answering whatever the work costs.
 * Large jobs take turns. Any other that runs short of memory is done again as a large one.
 */
export async function runJob<Of extends Job, Outcome = Awaited<ReturnType<Of>>>(
  name: string,
  input: Parameters<Of>[0],
  { visitor, bytes = 0, seconds, signal, tooMuch, collect }: JobOptions<Of, Outcome>,
): Promise<Outcome> {
  async function attempt(isLarge: boolean, worker: JobProcess) {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(tooMuch('time')), seconds * 1000);
    const watch = setInterval(boundMemory, LOOK_MS);
    pool.busy.set(worker, isLarge);
    try {
      mkdirSync(worker.folder, { recursive: true });
      const stop = AbortSignal.any(signal ? [signal, deadline.signal] : [deadline.signal]);
      const result = (await worker.run({ name, input }, stop)) as Awaited<ReturnType<Of>>;
      return (collect ? collect(result, worker.folder) : result) as Outcome;
    } finally {
      clearTimeout(timer);
      clearInterval(watch);
      pool.busy.delete(worker);
      removeAll(worker.folder);
      rest(worker);
    }
  }
  const inTurn = (isLarge: boolean, take: () => JobProcess) => {
    const run = () => pool.slots(() => attempt(isLarge, take()));
    return isLarge ? pool.large(run) : run();
  };

  const own = pool.visitors.get(visitor) ?? pLimit(1);
  pool.visitors.set(visitor, own);
  try {
    return await own(() =>
      inTurn(bytes > LARGE_INPUT_BYTES, takeIdle).catch((error) => {
        if (!(error instanceof ProcessEnded)) throw error;
        return inTurn(true, takeFresh);
      }),
    );
  } catch (error) {
    throw error instanceof ProcessEnded ? tooMuch('memory') : error;
  } finally {
    setImmediate(
      () =>
        own.activeCount + own.pendingCount === 0 &&
        pool.visitors.get(visitor) === own &&
        pool.visitors.delete(visitor),
    );
  }
}

/** Starts a process while the model is still writing the call that will need it. */
export function warmUp() {
  if (pool.idle.size + pool.busy.size === 0) rest(new JobProcess());
}

function takeIdle(): JobProcess {
  const [worker, timer] = [...pool.idle].at(-1) ?? [];
  if (!worker) return new JobProcess();
  clearTimeout(timer);
  pool.idle.delete(worker);
  return worker.isAlive ? worker : takeIdle();
}

function takeFresh(): JobProcess {
  for (const worker of pool.idle.keys()) retire(worker);
  return new JobProcess();
}

function rest(worker: JobProcess) {
  if (worker.isAlive && worker.memory() <= MAX_IDLE_BYTES)
    pool.idle.set(worker, setTimeout(retire, IDLE_MS, worker).unref());
  else worker.kill();
}

function retire(worker: JobProcess) {
  clearTimeout(pool.idle.get(worker));
  pool.idle.delete(worker);
  worker.kill();
}

/** Idle processes go first, then the largest of the jobs that can be done again, and the large job last. */
function boundMemory() {
  const rank = (worker: JobProcess) => (pool.idle.has(worker) ? 0 : pool.busy.get(worker) ? 2 : 1);
  const all = [...pool.idle.keys(), ...pool.busy.keys()]
    .filter(({ isAlive }) => isAlive)
    .map((worker) => ({ worker, bytes: worker.memory() }))
    .sort(
      (a, b) =>
        Number(b.bytes > MAX_PROCESS_BYTES) - Number(a.bytes > MAX_PROCESS_BYTES) ||
        rank(a.worker) - rank(b.worker) ||
        b.bytes - a.bytes,
    );
  let total = all.reduce((sum, { bytes }) => sum + bytes, process.memoryUsage.rss());
  for (const { worker, bytes } of all) {
    if (total <= MAX_TOTAL_BYTES && bytes <= MAX_PROCESS_BYTES) return;
    retire(worker);
    total -= bytes;
  }
}
