import { z } from 'zod/mini';
import type { Problem } from '../errors/app-error';
import type { TurnChunk } from './turn-event';

const id = z.string().check(z.maxLength(200));

const askedAbout = z.object({
  approvalId: id,
  toolCallId: id,
  toolName: id,
  /** For a batch: the tool that its rows call. */
  target: z.optional(id),
  /** The page has sent an approval, and has not heard what came of it. */
  wasApproved: z.optional(z.boolean()),
  /** For a batch that has ended: the version of its rows that the page has. Only newer rows are sent. */
  rowsSeen: z.optional(id),
  /** Declines it if it still waits: by Deny, or because the person went on without it. */
  decline: z.optional(z.enum(['denied', 'passed-over'])),
});

/** What `POST /api/approvals` takes. */
export const approvalsRequest = z.object({
  conversation: id,
  calls: z.array(askedAbout).check(z.maxLength(100)),
});

export type AskedAbout = z.infer<typeof askedAbout>;

/** For each call: the events that show what became of it, or why that can't be read. With neither, it waits. */
export type ApprovalsAnswer = { chunks?: TurnChunk[]; problem?: Problem }[];
