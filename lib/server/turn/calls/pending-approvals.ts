import 'server-only';
import { hash } from 'node:crypto';
import { nanoid } from 'nanoid';
import { approvalError } from '@/lib/core/errors/approval';
import { sharedState } from '@/lib/server/state/shared-state';

const LIFETIME_MS = 24 * 60 * 60 * 1000;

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

export async function storeApproval(visitor: string, id: string, tool: string): Promise<void> {
  await (await sharedState()).set(keyOf(visitor, id), tool, LIFETIME_MS).catch(unavailable);
}

/** Succeeds at most once for each stored approval, however many requests race for it. */
export async function consumeApproval(visitor: string, id: string, tool: string): Promise<void> {
  const stored = await (await sharedState()).take(keyOf(visitor, id)).catch(unavailable);
  if (stored !== tool) throw approvalError('approval-missing');
}

/** Declining must work while Redis is down too. The record then just expires. */
export async function discardApproval(visitor: string, id: string): Promise<void> {
  await (await sharedState()).take(keyOf(visitor, id)).catch(() => {});
}
