import 'server-only';
import { nanoid } from 'nanoid';
import { approvalError } from '@/lib/core/errors/approval';
import type { Outcome } from '@/lib/core/protocol/admin';
import { getConfig } from '@/lib/server/config/config';
import { redactReply } from '@/lib/server/config/redact';
import { hasDatabase } from '@/lib/server/database/database';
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
  const id = nanoid();
  if (!hasDatabase()) {
    logEntry(id, decided, 'started');
    return async (outcome: Outcome) => logEntry(id, decided, outcome);
  }
  const conclude = await store(decided, 'unknown').catch((cause) => {
    throw approvalError('audit-unavailable', { cause });
  });
  return async (outcome: Outcome, result?: string) => {
    await conclude(outcome, result?.slice(0, MAX_RESULT_LENGTH)).catch(() =>
      logEntry(id, decided, outcome),
    );
  };
}

/** Saying no has to work while the database is down, so the log then takes it. */
export async function recordRefusal(decided: Decided, outcome: 'denied' | 'passed-over') {
  const toLog = () => logEntry(nanoid(), decided, outcome);
  await (hasDatabase() ? store(decided, outcome).catch(toLog) : toLog());
}

async function store({ proposed, approved, ...rest }: Decided, outcome: Outcome) {
  const { insertEntry } = await import('./stored-trail');
  const toJson = (input: unknown) => JSON.stringify(redactReply(input));
  return insertEntry({ ...rest, proposed: toJson(proposed), approved: toJson(approved), outcome });
}

/** Without sign-in, the log keeps its promise to hold no arguments. */
function logEntry(
  id: string,
  { proposed, approved, ...rest }: Decided,
  outcome: Outcome | 'started',
) {
  const edited =
    proposed && approved ? JSON.stringify(proposed) !== JSON.stringify(approved) : undefined;
  const values = getConfig().OIDC_ISSUER
    ? { proposed: redactReply(proposed), approved: redactReply(approved) }
    : {};
  log('audit', { id, ...rest, ...values, edited, outcome });
}
