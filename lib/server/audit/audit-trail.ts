import 'server-only';
import { randomUUID } from 'node:crypto';
import { approvalError } from '@/lib/core/errors/approval';
import type { Outcome } from '@/lib/core/protocol/admin';
import { getConfig } from '@/lib/server/config/config';
import { redactReply } from '@/lib/server/config/redact';
import { type Database, database, hasDatabase } from '@/lib/server/database/database';
import { writeEventually } from '@/lib/server/database/write-eventually';
import { log } from '@/lib/server/runtime/log';

const MAX_RESULT_LENGTH = 1000;

/** What a person decided about one call. */
export interface Decided {
  visitor: string;
  email?: string;
  conversation?: string;
  turn: string;
  model?: string;
  tool: string;
  proposed?: unknown;
  approved?: unknown;
}

/**
 * Rejects if the approval can't be recorded, and the call must then not run. Resolves with the
 * function that records how it ended, which never rejects.
 */
export async function recordApproval(decided: Decided) {
  const entry = newEntry(decided);
  if (hasDatabase()) {
    await database(await toWrite(entry, 'unknown')).catch((cause) => {
      // The entry may have been written although the answer was lost, so it is corrected in the background.
      void conclude(entry, 'not-run');
      throw approvalError('audit-unavailable', { cause });
    });
  } else logEntry(entry, 'started');
  return (outcome: Outcome, result?: string) => conclude(entry, outcome, result);
}

/** Never rejects: saying no has to work while the database is down. */
export function recordRefusal(decided: Decided, outcome: 'denied' | 'passed-over') {
  return conclude(newEntry(decided), outcome);
}

const newEntry = (decided: Decided) => ({ key: randomUUID(), time: new Date(), ...decided });
type Entry = ReturnType<typeof newEntry>;

async function conclude(entry: Entry, outcome: Outcome, result?: string) {
  const isStored = hasDatabase() && (await writeEventually(await toWrite(entry, outcome, result)));
  if (!isStored) logEntry(entry, outcome);
}

async function toWrite({ proposed, approved, ...rest }: Entry, outcome: Outcome, result?: string) {
  const { writeEntry } = await import('./stored-trail');
  const toJson = (input: unknown) => JSON.stringify(redactReply(input));
  const row = {
    ...rest,
    proposed: toJson(proposed),
    approved: toJson(approved),
    outcome,
    result: result?.slice(0, MAX_RESULT_LENGTH),
  };
  return (db: Database) => writeEntry(db, row);
}

/** Without sign-in, the log keeps its promise to hold no arguments. */
function logEntry(
  { key, time: _, proposed, approved, ...rest }: Entry,
  outcome: Outcome | 'started',
) {
  const edited =
    proposed && approved ? JSON.stringify(proposed) !== JSON.stringify(approved) : undefined;
  const values = getConfig().OIDC_ISSUER
    ? { proposed: redactReply(proposed), approved: redactReply(approved) }
    : {};
  log('audit', { id: key, ...rest, ...values, edited, outcome });
}
