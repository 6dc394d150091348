import 'server-only';
import { hash } from 'node:crypto';
import { nanoid } from 'nanoid';
import type { Problem } from '@/lib/core/errors/app-error';
import { approvalError } from '@/lib/core/errors/approval';
import type { Outcome } from '@/lib/core/protocol/admin';
import { lastingRecords } from '@/lib/server/state/shared-state';

const DAY_MS = 24 * 60 * 60 * 1000;
export const KEPT_MS = 30 * DAY_MS;

/** What the server asked about. The audit trail takes it from here, and never from a request. */
export interface Proposal {
  tool: string;
  proposed?: unknown;
  model?: string;
  turn?: string;
}

/** What became of an approval. There is at most one, and only the request that made it changes it. */
export interface Verdict {
  outcome: Exclude<Outcome, 'not-run'> | 'running';
  time: number;
  /** The arguments that were approved. */
  input?: unknown;
  /** The start of the result, for a card and for the model. */
  output?: unknown;
  told?: string;
  problem?: Problem;
}

/** With neither a `verdict` nor `waits`, the server can't tell whether the call ran. */
export interface ApprovalRecord {
  proposal?: Proposal;
  verdict?: Verdict;
  waits?: 'fresh' | 'expired';
}

const fingerprint = (input: unknown) => hash('sha256', JSON.stringify(input)).slice(0, 12);

/** Random, then a fingerprint of what the model proposed, by which an edit is recognised. */
export function newApprovalId(input: unknown): string {
  return `${nanoid()}.${fingerprint(input)}`;
}

export function wasEdited(approvalId: string, input: unknown): boolean {
  return !approvalId.endsWith(`.${fingerprint(input)}`);
}

export function unavailable(cause: unknown): never {
  throw approvalError('approvals-unavailable', { cause });
}

/** The server's word on one approval. The visitor is in its keys, so nobody else can use it, or use it up. */
export function approvalOf(visitor: string, id: string) {
  const [asked, decided] = [`asked:${visitor}:${id}`, `verdict:${visitor}:${id}`];
  // The verdict outlasts the question, so a question with none was never decided.
  const verdictMs = KEPT_MS + DAY_MS;
  const written = (verdict: Omit<Verdict, 'time'>) =>
    JSON.stringify({ ...verdict, time: Date.now(), by: nanoid() });

  async function ask(proposal: Proposal) {
    const records = await lastingRecords();
    await records.set(
      asked,
      JSON.stringify({ proposal, time: Date.now(), epoch: await records.epoch() }),
      KEPT_MS,
    );
  }

  async function read(): Promise<ApprovalRecord> {
    const records = await lastingRecords();
    const [question, verdict] = (await records.get(asked, decided)).map(
      (json) => json && JSON.parse(json),
    );
    const { proposal, time, epoch } = question ?? {};
    // A store that has restarted since may have lost the verdict.
    if (verdict || !question || epoch !== (await records.epoch())) return { proposal, verdict };
    return { proposal, waits: Date.now() - time < DAY_MS ? 'fresh' : 'expired' };
  }

  return {
    ask: (proposal: Proposal) => ask(proposal).catch(unavailable),
    read: () => read().catch(unavailable),
    /** Succeeds at most once, however many requests race for it. */
    decide: async (verdict: Omit<Verdict, 'time'>) =>
      (await lastingRecords()).claim(decided, written(verdict), verdictMs).catch(unavailable),
    /** If this is lost, the outcome stays unknown. */
    conclude: async (verdict: Omit<Verdict, 'time'>) =>
      (await lastingRecords()).set(decided, written(verdict), verdictMs).catch(() => {}),
    /** For a call that was never sent, and can be approved again. */
    reopen: async () => void (await (await lastingRecords()).take(decided).catch(() => {})),
  };
}
