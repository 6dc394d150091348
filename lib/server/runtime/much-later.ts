import { AsyncLocalStorage } from 'node:async_hooks';

const outsideRequests = AsyncLocalStorage.snapshot();

/** A timer that may outlast its request. A plain one would keep that whole request in memory. */
export function muchLater<Args extends unknown[]>(
  run: (...args: Args) => unknown,
  ms: number,
  ...args: Args
) {
  return outsideRequests(() => setTimeout(run, ms, ...args).unref());
}
