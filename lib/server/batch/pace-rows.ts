import { setTimeout as sleep } from 'node:timers/promises';
import { type AppError, describeProblem } from '@/lib/core/errors/app-error';
import { waitToRetry } from '@/lib/server/runner/wait-to-retry';

/** If this many rows are the first to end, and all fail alike, the rest would too. */
const ALIKE = 5;
const CALM_ROWS = 20;

interface Pace {
  concurrency: number;
  signal: AbortSignal;
  /** No row starts after this time. */
  deadline: number;
}

/** One try of a row, which resolves with its failure, if any. One that asks `isLastTry`, and is told no, is tried again. */
type TryRow = (
  row: number,
  isLastTry: (error: AppError) => boolean,
) => Promise<AppError | undefined>;

/** Runs rows a few at a time, and fewer while the service says that it is busy. Resolves with why it stopped early. */
export async function paceRows(
  rows: number[],
  { concurrency, signal, deadline }: Pace,
  tryRow: TryRow,
): Promise<string | undefined> {
  const queue = rows.toReversed();
  const tries = new Map<number, number>();
  const first: (AppError | undefined)[] = [];
  let [allowed, running, calm, resumeAt] = [concurrency, 0, 0, 0];
  let stopped: string | undefined;

  function learn(row: number, error: AppError | undefined, isEnded: boolean) {
    const waitMs = waitToRetry(error, Math.min(tries.get(row) ?? 1, 5));
    if (waitMs !== undefined) {
      if (Date.now() >= resumeAt) allowed = Math.ceil(allowed / 2);
      [calm, resumeAt] = [0, Math.max(resumeAt, Date.now() + waitMs)];
    } else if (++calm % CALM_ROWS === 0) allowed = Math.min(concurrency, allowed + 1);
    if (!isEnded || first.length === ALIKE || first.push(error) < ALIKE) return;
    const kinds = new Set(first.map((one) => `${one?.code} ${one?.problem.httpStatus}`));
    if (error && kinds.size === 1 && queue.length > 0)
      stopped = `The first ${ALIKE} rows all failed alike. ${describeProblem(error.problem)}`;
  }

  async function work() {
    while (queue.length > 0 && !stopped && !signal.aborted) {
      if (Math.max(Date.now(), resumeAt) > deadline) stopped = 'The turn’s time ran out.';
      else if (running >= allowed || Date.now() < resumeAt)
        await sleep(Math.min(Math.max(resumeAt - Date.now(), 20), 200));
      else {
        const row = queue.pop() as number;
        const count = tries.set(row, (tries.get(row) ?? 0) + 1).get(row) as number;
        let isEnded = true;
        running++;
        const error = await tryRow(row, (failure) => {
          isEnded = waitToRetry(failure, count) === undefined;
          return isEnded;
        }).finally(() => running--);
        if (!isEnded) queue.push(row);
        learn(row, error, isEnded);
      }
    }
  }

  const halt = (error: Error) => {
    stopped ??= error.message;
  };
  await Promise.all(Array.from({ length: concurrency }, () => work().catch(halt)));
  return stopped;
}
