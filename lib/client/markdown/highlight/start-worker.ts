/** The only way in to the highlighter, which stays out of the first load and the main thread. */
export function startWorker(): Worker {
  return new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
}
