import { once } from 'node:events';

/** For the steps of connecting that heed no signal. */
export async function untilAborted(work: Promise<unknown>, signal: AbortSignal): Promise<void> {
  await Promise.race([work, signal.aborted || once(signal, 'abort')]);
  signal.throwIfAborted();
}
