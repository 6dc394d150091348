import { setImmediate } from 'node:timers/promises';

/** Long work, which yields wherever it can be paused. */
export type Steps<Result> = Generator<void, Result>;

const SLICE_MS = 10;

/** Lets the server answer others between steps. */
export async function runInSlices<Result>(steps: Steps<Result>, signal: AbortSignal) {
  let sliceEnd = performance.now() + SLICE_MS;
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (performance.now() < sliceEnd) continue;
    await setImmediate();
    signal.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MS;
  }
}

export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}
