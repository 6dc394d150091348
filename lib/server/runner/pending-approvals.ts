import 'server-only';
import { hash } from 'node:crypto';
import { nanoid } from 'nanoid';
import { approvalError } from '@/lib/core/errors/approval';
import { sharedState } from '@/lib/server/state/shared-state';

const LIFETIME_MS = 24 * 60 * 60 * 1000;

/** What the server asked about. The audit trail takes it from here, and never from a request. */
export interface Proposal {
  tool: string;
  proposed?: unknown;
  model?: string;
}

/** The visitor is part of the key, so nobody else can use an approval, or use it up. */
const keyOf = (visitor: string, id: string) => `approval:${visitor}:${id}`;

const fingerprint = (input: unknown) => hash('sha256', JSON.stringify(input)).slice(0, 12);

/** Random, then a fingerprint of what the model proposed, by which an edit is recognised. */
export function newApprovalId(input: unknown): string {
  return `${nanoid()}.${fingerprint(input)}`;
}

export function wasEdited(approvalId: string, input: unknown): boolean {
  return !approvalId.endsWith(`.${fingerprint(input)}`);
}

function unavailable(cause: unknown): never {
  throw approvalError('approvals-unavailable', { cause });
}

export async function storeApproval(
  visitor: string,
  id: string,
  { tool, ...rest }: Proposal,
): Promise<void> {
  const record = `${tool}\n${JSON.stringify(rest)}`;
  await (await sharedState()).set(keyOf(visitor, id), record, LIFETIME_MS).catch(unavailable);
}

async function take(visitor: string, id: string): Promise<Proposal | undefined> {
  const record = await (await sharedState()).take(keyOf(visitor, id)).catch(unavailable);
  const [tool, rest = '{}'] = record?.split('\n') ?? [];
  return tool ? { ...JSON.parse(rest), tool } : undefined;
}

/** Succeeds at most once for each stored approval, however many requests race for it. */
export async function consumeApproval(
  visitor: string,
  id: string,
  tool: string,
): Promise<Proposal> {
  const proposal = await take(visitor, id);
  if (proposal?.tool !== tool) throw approvalError('approval-missing');
  return proposal;
}

/** Declining must work while Redis is down too. The record then just expires. */
export function discardApproval(visitor: string, id: string): Promise<Proposal | undefined> {
  return take(visitor, id).catch(() => undefined);
}
