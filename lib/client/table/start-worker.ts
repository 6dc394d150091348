/** In a file of its own, which the offline player leaves out. */
export const startWorker = () => new Worker(new URL('./table-worker.ts', import.meta.url));
