import { Worker } from 'node:worker_threads';
import { fileError } from '@/lib/core/errors/file';
import { MEGABYTE } from '@/lib/core/protocol/limits';

type Job = { bytes: Uint8Array } & (
  | { kind: 'docx' }
  | { kind: 'pdf'; cMapUrl: string; maxPages: number }
);

const MAX_HEAP_MB = 768;
/** A thread's limit doesn't cover buffers, into which a PDF's streams are unpacked. */
const MAX_GROWTH_BYTES = 1024 * MEGABYTE;

/** Runs the PDF or Word library, which can't be paused or bounded, in a thread that can be ended. */
export function extract<Result>(job: Job, signal: AbortSignal): Promise<Result> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./extract-worker.js', import.meta.url), {
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  const ceiling = process.memoryUsage.rss() + MAX_GROWTH_BYTES;
  let watch: NodeJS.Timeout;

  return new Promise<Result>((resolve, reject) => {
    watch = setInterval(() => {
      if (signal.aborted) reject(signal.reason);
      if (process.memoryUsage.rss() > ceiling) reject(fileError('attachment-too-complex'));
    }, 50);
    worker.on('message', ({ result, failure }) => {
      if (!failure) return resolve(result);
      const isLocked = failure.startsWith('PasswordException');
      reject(
        fileError(isLocked ? 'attachment-encrypted' : 'attachment-damaged', { cause: failure }),
      );
    });
    worker.on('error', (cause: NodeJS.ErrnoException) => {
      const isFull = cause.code === 'ERR_WORKER_OUT_OF_MEMORY';
      reject(fileError(isFull ? 'attachment-too-complex' : 'attachment-reader-failed', { cause }));
    });
  }).finally(() => {
    clearInterval(watch);
    void worker.terminate();
  });
}
