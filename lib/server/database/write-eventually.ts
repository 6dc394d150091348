import 'server-only';
import { processWide } from '@/lib/server/runtime/process-wide';
import { type Database, database } from './database';

/** It may run twice, as an answer can be lost after the write was made. */
type Write = (db: Database) => PromiseLike<unknown>;

const MAX_WAITING = 10_000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;

const waiting = processWide('waiting-writes', (): Write[] => []);

/**
 * Resolves with false if the database can't take it now. It then waits in memory until it can, which
 * a restart would end, so the caller should log it too.
 */
export async function writeEventually(write: Write): Promise<boolean> {
  if (await succeeds(write)) return true;
  if (waiting.length < MAX_WAITING && waiting.push(write) === 1) retryAfter(FIRST_PAUSE_MS);
  return false;
}

const succeeds = (write: Write) =>
  database(write).then(
    () => true,
    () => false,
  );

function retryAfter(pauseMs: number) {
  setTimeout(async () => {
    for (let write = waiting[0]; write; write = waiting[0]) {
      const isWritten = await succeeds(write);
      waiting.shift();
      if (isWritten) continue;
      // A failed write goes to the back of the queue, so that one that always fails blocks no other.
      waiting.push(write);
      return retryAfter(Math.min(pauseMs * 2, LONGEST_PAUSE_MS));
    }
  }, pauseMs).unref();
}
