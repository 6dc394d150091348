import 'server-only';
import { hash } from 'node:crypto';
import { nanoid } from 'nanoid';

const fingerprint = (input: unknown) => hash('sha256', JSON.stringify(input)).slice(0, 12);

/** Random, then a fingerprint of what the model proposed, by which an edit is recognised. */
export function newApprovalId(input: unknown): string {
  return `${nanoid()}.${fingerprint(input)}`;
}

export function wasEdited(approvalId: string, input: unknown): boolean {
  return !approvalId.endsWith(`.${fingerprint(input)}`);
}
