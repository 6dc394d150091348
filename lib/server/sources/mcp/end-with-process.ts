import 'server-only';
import { processWide } from '@/lib/server/runtime/process-wide';

interface Child {
  readonly pid: number | null;
}

const children = processWide('stdio-children', () => {
  const pids = new Set<number>();
  process.on('exit', () => {
    for (const pid of pids) {
      try {
        process.kill(pid);
      } catch {
        // It has just exited by itself.
      }
    }
  });
  return pids;
});

/** Stops a child when this process exits. Call the result once the child has gone. */
export function endWithProcess({ pid }: Child): () => void {
  if (pid === null) return () => {};
  children.add(pid);
  return () => children.delete(pid);
}
